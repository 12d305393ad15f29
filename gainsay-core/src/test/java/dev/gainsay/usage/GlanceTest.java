package dev.gainsay.usage;

import static dev.gainsay.Gens.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gainsay.Check;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Laws;
import dev.gainsay.Result;
import dev.gainsay.constraint.Size;
import java.net.InetAddress;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How a failing input is shown. */
class GlanceTest {
    private static String report(Check check) {
        return catchThrowable(() -> check.seed(1).check()).getMessage().replace(GlanceTest.class.getName() + "$", "");
    }

    record Line(String sku, int quantity, LocalDate due) {}

    record Order(
            String customer,
            @Size(min = 2) List<Line> lines,
            @Size(min = 40) List<Boolean> flags) {}

    @Test
    void aLargeValueIsLaidOutOnceWithItsFreePartsMarked() {
        String report = report(
                Laws.valid(Gens.of(Order.class), order -> order.lines().get(1).quantity() < 5));
        assertThat(report.lines().findFirst().orElseThrow())
                .startsWith("Fails for this input: value = new Order(\"\", new ArrayList<>(Arrays.asList(new Line(")
                .endsWith("...");
        assertThat(report).doesNotContain("To pin").contains("""
                    .example(() -> {
                        return Arrays.asList(/* value = */ new Order(
                            "" /* or any other */,
                            new ArrayList<>(Arrays.asList(
                                new Line(
                                    "" /* or any other */,
                                    0 /* or any other */,
                                    LocalDate.parse("2000-01-01") /* or any other */),
                                new Line("" /* or any other */, 5, LocalDate.parse("2000-01-01") /* or any other */))),
                            new ArrayList<>(Arrays.asList(
                                false, false, false, false, false, false, false, false, false, false, false, false, false,
                """);
    }

    @Test
    void ofTwoPartsThatAreEachEnoughOnlyOneIsFree() {
        List<Integer> last = new ArrayList<>();
        String report = report(Gainsay.property(trial -> {
            last.clear();
            for (String name : List.of("a", "b", "c")) {
                last.add(trial.draw(name, ints()));
            }
            assertThat(last.get(0) != 0 && last.get(1) != 0).isTrue();
        }));
        assertThat(report).startsWith("""
                Fails for this input: a = 0, b = 0, c = 0

                    a = 0 /* or any other */
                    b = 0
                    c = 0 /* or any other */
                """);
        assertThat(last).containsExactly(0, 0, 0);
    }

    @Test
    void aPartThatAnAssumptionFixesIsNotFree() {
        assertThat(report(Gainsay.property(trial -> {
                    int n = trial.draw(ints());
                    trial.assume(n == 0 || n == 1);
                    assertThat(n).isNegative();
                })))
                .doesNotContain("any other");
    }

    static final class Coin {
        final int cents;

        Coin(int cents) {
            this.cents = cents;
        }
    }

    @Test
    void aValueWithoutTextShowsItsDrawsAndCanBePinned() {
        Gen<Coin> coins = ints(0, 1_000_000).map(Coin::new).map(coin -> new Coin(2 * coin.cents));
        Gen<Coin> sums = Gens.from(source ->
                new Coin(source.draw(coins).cents + source.draw(Gens.strings()).length()));
        assertThat(report(Laws.valid(sums, coin -> coin.cents < 90 || coin.cents % 2 == 1)))
                .startsWith("Fails for this input: value = an instance of Coin (made from 45, \"\")\n")
                .contains(".example(() -> Arrays.asList(Gainsay.choices(\"i45 b0\")))");
        assertThat(report(Laws.valid(
                        Gens.lists(Gens.combine(ints(), ints(3, 9), (a, b) -> new Coin(a + b))), List::isEmpty)))
                .contains("Arrays.asList(an instance of Coin (made from 0, 3))");
        Result pinned = Laws.valid(sums, coin -> coin.cents != 246_913)
                .example(() -> List.of(Gainsay.choices("i123456 b1 c97 b0")))
                .run();
        assertThat(pinned.tries()).isOne();
        assertThat(pinned.counterexample()).extracting("cents").containsExactly(246_913);
    }

    @Test
    void aPinCatchesWhatItsMakersDeclare() {
        assertThat(report(Laws.valid(Gens.of(InetAddress.class), address -> false)))
                .containsSubsequence(".example(() -> {", "try {", "InetAddress.getByAddress(", "catch (Exception e)");
    }

    @Test
    void onlyTheShownFailuresNotesArePrinted() {
        Check check = Gainsay.property(trial -> {
            int n = trial.draw(ints(0, 100));
            trial.note("doubled: " + 2 * n);
            assertThat(n).isLessThan(7);
        });
        assertThat(report(check))
                .startsWith("Fails for this input: value = 7\n\n    // doubled: 14\n\n")
                .containsOnlyOnce("doubled");
        assertThat(check.run().counterexample()).containsExactly(7);
        assertThat(Gainsay.property(trial -> trial.note("quiet")).run().toString())
                .doesNotContain("quiet");
    }
}
