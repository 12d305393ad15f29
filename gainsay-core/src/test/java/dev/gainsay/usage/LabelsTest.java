package dev.gainsay.usage;

import static dev.gainsay.Gens.booleans;
import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.just;
import static dev.gainsay.Gens.lists;
import static dev.gainsay.Gens.uniformInts;
import static dev.gainsay.Gens.weighted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Check;
import dev.gainsay.Evidence;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Result;
import dev.gainsay.Status;
import dev.gainsay.internal.search.WilsonInterval;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelsTest {
    /** The label falls on evenly spaced tries, so that any stretch of them has the exact rate. */
    @ParameterizedTest
    @CsvSource({
        "50, 500, PASSED, 6400",
        "10, 100, PASSED, 51200",
        "10, 200, PASSED, 400",
        "10, 0, INSUFFICIENT_COVERAGE, 400",
        "5, 42, INSUFFICIENT_COVERAGE, 51200",
        "4, 40, PASSED, 102400"
    })
    void reachesTheSequentialTestsVerdict(double required, long perMille, Status verdict, long sample) {
        AtomicLong tries = new AtomicLong();
        Result result = Gainsay.property(trial -> {
                    trial.draw(ints());
                    trial.label("any");
                    trial.cover(required, tries.getAndIncrement() * perMille % 1000 < perMille, "some");
                })
                .tries(100)
                .checkCoverage()
                .run();
        assertThat(result.status()).isEqualTo(verdict);
        assertThat(result.labels()).containsEntry("any", sample);
        assertThat(result.tries()).isEqualTo(tries.get());
    }

    @Test
    void aLabelCannotSteerATerminalOrARunner() {
        Result result = Gainsay.property(trial -> {
                    trial.draw(ints());
                    trial.label("\033[2J\n::error::a ##[error]b");
                    trial.label("::warning::table", "row");
                })
                .tries(20)
                .run();
        assertThat(result.toString())
                .contains("%  \\u001b[2J\\n::error::a \\u0023#[error]b\n", "\n\\u003a:warning::table, of ")
                .doesNotContain("\033", "\n::");
    }

    @Test
    void theCertaintyIsAdjustable() {
        assertThat(WilsonInterval.atCertainty(1e9).z()).isBetween(6.1093, 6.1095);
        assertThat(WilsonInterval.atCertainty(20).z()).isBetween(1.9599, 1.9600);
        Check check = Gainsay.property(trial -> trial.cover(50, trial.draw(uniformInts(0, 99_999)) < 50_000, "low"))
                .tries(100)
                .seed(1);
        assertThat(check.checkCoverage(100).run().tries())
                .isLessThan(check.checkCoverage().run().tries() / 2);
    }

    @Test
    void coverAloneOnlyWarns() {
        Result result = Gainsay.property(trial -> trial.cover(90, trial.draw(ints()) == 12_345, "rare"))
                .seed(1)
                .run();
        assertThat(result.status()).isEqualTo(Status.PASSED);
        assertThat(result.toString()).contains("0.0%  rare  (warning: 90% required)");
    }

    @Test
    void aVerdictThatTheBudgetCutsShortIsUndecided() {
        Result result = Gainsay.property(trial -> {
                    Thread.sleep(1);
                    trial.cover(50, trial.draw(booleans()), "true");
                })
                .checkCoverage()
                .budget(Duration.ofMillis(50))
                .run();
        assertThat(result.status()).isEqualTo(Status.UNDECIDED);
    }

    @Test
    void anExhaustedDomainIsLabelledByItsRandomDistribution() {
        Gen<String> skewed = weighted(Map.entry(9, just("often")), Map.entry(1, just("seldom")));
        Result result = Gainsay.property(trial -> trial.label(trial.draw(skewed)))
                .seed(1)
                .run();
        assertThat(result.evidence()).isEqualTo(Evidence.EXHAUSTED);
        assertThat(result.labels().get("often")).isBetween(860L, 940L);
    }

    @Test
    void aTableCountsEveryEntry() {
        Result result = Gainsay.property(trial -> {
                    trial.label("try");
                    trial.draw(lists(ints(), 3, 3)).forEach(n -> trial.label("Signs", n < 0 ? "negative" : "other"));
                })
                .seed(1)
                .run();
        assertThat(result.labels("Signs").get("negative")
                        + result.labels("Signs").get("other"))
                .isEqualTo(3 * result.labels().get("try"));
        assertThat(result.toString()).contains("Signs, of ");
    }

    @Test
    void eachLabelGetsItsSimplestPassingInput() {
        Result result = Gainsay.property(trial -> {
                    List<Integer> list = trial.draw(lists(ints()));
                    trial.classify(list.size() > 2, "long");
                    trial.classify(list.stream().anyMatch(n -> n < -5), "negative");
                })
                .labelExamples()
                .seed(1)
                .run();
        assertThat(result.examples())
                .isEqualTo(Map.of("long", List.of(List.of(0, 0, 0)), "negative", List.of(List.of(-6))));
    }
}
