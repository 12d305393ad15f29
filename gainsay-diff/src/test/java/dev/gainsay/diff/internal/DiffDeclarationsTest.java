package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import dev.gainsay.diff.internal.result.Completeness.Gap;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes to declarations, constants and initialisers, through the whole pipeline. */
@Tag("slow")
class DiffDeclarationsTest {
    private static final String[] TYPES = {"""
        public final class Quota {
            public static final String UNIT = «"kB"¦"MB"»;
            public static final Set<String> KINDS = «Set.of("a", "b")¦new HashSet<>(List.of("b", "a"))»;
            public static final java.time.Duration WAIT = java.time.Duration.ofSeconds(«1¦2»);
            private Quota() {}
        }""", """
        public final class Turnstile {
            private int turns;
            public «synchronized¦» int turn() { return ++turns; }
            public static «synchronized¦» int fare() { return «1¦2»; }
        }""", """
        public final class Alarms {
            private Alarms() {}
            public static class Sensor { protected int faults; public final boolean isDown() { return «faults >= 2¦faults > 1»; } }
            public static final class Probe extends Sensor { «private int faults;¦» public void miss() { faults++; } }
        }"""};

    @TempDir
    static Path folder;

    private static Report report;

    @BeforeAll
    static void diff() throws Exception {
        report = EditedClasses.of(folder, TYPES).inputsPerMethod(20_000).diff();
    }

    private static Reported only(String name) {
        return new Reported(assertThat(report.methods())
                .filteredOn(result -> result.method().name().equals(name))
                .singleElement()
                .actual());
    }

    @Test
    void aChangedConstantDiffers() {
        assertThat(only("UNIT").example()).isEqualTo("return Quota.UNIT; => returns \"kB\" / returns \"MB\"");
        assertThat(only("WAIT").example()).endsWith("=> returns PT1S / returns PT2S");
        assertThat(only("KINDS").verdict()).isEqualTo("tested");
    }

    @Test
    void aDeclaredMethodIsListedOnceAndItsFindingComesFirst() {
        assertThat(only("turn").verdict()).isEqualTo("declared");
        assertThat(only("fare").verdict()).isEqualTo("differs");
        assertThat(only("fare").notes()).contains("no longer synchronized");
        assertThat(report.completeness().gaps())
                .extracting(Gap::signature)
                .containsExactly(only("turn").result().signature());
    }

    @Test
    void aRewrittenGetterShowsThatAnotherMethodWritesItsField() {
        assertThat(only("miss").example()).contains("isDown()").endsWith("=> returns false / returns true");
    }

    @Test
    void oneRoundOfAcceptingIsEnough() throws Exception {
        Set<String> lines = Stream.concat(
                        report.with(Verdict.DIFFERS).stream().map(MethodResult::signature),
                        report.completeness().gaps().stream().map(Gap::signature))
                .collect(Collectors.toSet());
        Report again = EditedClasses.of(folder, TYPES)
                .inputsPerMethod(200)
                .accept(lines)
                .diff();
        assertThat(again.with(Verdict.DIFFERS)).isEmpty();
        assertThat(again.completeness().gaps()).isEmpty();
    }
}
