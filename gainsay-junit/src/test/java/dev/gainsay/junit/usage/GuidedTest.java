package dev.gainsay.junit.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Check;
import dev.gainsay.Gainsay;
import dev.gainsay.Gens;
import dev.gainsay.Status;
import dev.gainsay.constraint.InRange;
import dev.gainsay.constraint.Matches;
import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Property;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GuidedTest {
    /** Not loaded until a try needs it. */
    static class Parser {
        static void parse(String line) {
            if (line.startsWith("SET ") && line.endsWith(";") && line.contains("=")) {
                throw new IllegalStateException("unfinished");
            }
        }
    }

    static class Needles {
        @Property(guided = true, tries = 50_000, seed = 1)
        void number(@ForAll int a, @ForAll int b) {
            if (a * 3L + 7 == b && a > 100_000) {
                throw new IllegalStateException();
            }
        }

        @Property(guided = true, tries = 50_000, seed = 1)
        void text(@ForAll String line) {
            Parser.parse(line);
        }
    }

    @Test
    void aGuidedPropertyFindsWhatChanceDoesNot() {
        List<String> names = reflectedNames();
        Launched run = Launched.run(Needles.class);
        assertThat(run.thrown("number")).hasMessageContaining("a = 100001\n    b = 300010");
        assertThat(reflectedNames()).isEqualTo(names);
        assertThat(run.thrown("text")).hasMessageContaining("line = \"SET =;\"");
    }

    private static List<String> reflectedNames() {
        return Stream.of(Needles.class.getDeclaredMethods())
                .flatMap(method -> Stream.of(method.getParameters()))
                .map(Parameter::getName)
                .sorted()
                .toList();
    }

    record Line(@Matches("a+") String sku, @InRange(min = 1) int quantity) {
        Line {
            if (quantity < 1) {
                throw new IllegalArgumentException();
            }
        }
    }

    /** Loaded before any test of this class puts probes in. */
    private static final Class<Line> LOADED = Line.class;

    @Test
    void aLoadedRecordWithTypeAnnotationsSurvivesItsProbes() {
        Gainsay.forAll(Gens.ints(), n -> {}).guided().tries(1).check();
        assertThat(new Line("a", 2)).hasToString("Line[sku=a, quantity=2]");
        assertThat(LOADED.getRecordComponents()[0].getAnnotatedType().isAnnotationPresent(Matches.class))
                .isTrue();
    }

    @Test
    void anEqualityIsKeptWhateverValuesFirstMetIt() {
        Check check = Gainsay.property(trial -> new Needles().number(trial.draw(Gens.ints()), trial.draw(Gens.ints())))
                .guided()
                .tries(50_000);
        for (int seed = 1; seed <= 20; seed++) {
            assertThat(check.seed(seed).run().status()).as("seed " + seed).isEqualTo(Status.FAILED);
        }
    }

    @Test
    void onlyAPropertyThatAsksIsGuided() {
        Check check = Gainsay.forAll(Gens.ints(), n -> {
                    // Were it a constant, it would be found without guidance.
                    if (n == Integer.parseInt("5EEDC0DE", 16)) {
                        throw new IllegalStateException();
                    }
                })
                .seed(1);
        assertThat(check.guided().run().counterexample()).containsExactly(0x5EEDC0DE);
        assertThat(check.run().status()).isEqualTo(Status.PASSED);
    }
}
