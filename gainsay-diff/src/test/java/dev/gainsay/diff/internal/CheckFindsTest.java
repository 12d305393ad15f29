package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.result.Report;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Claims that no instruction of the called method spells out, and words that only look like an assumption. */
@Tag("slow")
class CheckFindsTest {
    private static final String[] TYPES = {
        "public final class Words { private Words() {} public static void longer(int n) { assert n != 7 : \"requirements unmet\"; }"
                + " public static void joined(int n) { assert n != 7 : \"requiresSpace is \" + n; }"
                + " public static void assumed(int n) { assert n != 7 : \"requires: another number\"; } }",
        "public final class Sound { static int[] all = {1}; static { assert all.length == 1; } private Sound() {} public static int kept(int n) { return n; } }",
        "public final class Held { static final IntUnaryOperator F = n -> { assert n != 7; return n; }; private Held() {}"
                + " public static int inLambda(int n) { return F.applyAsInt(n); } }",
        "public final class Bare { private Bare() { throw new AssertionError(); } public static void thrown(int n) { if (n == 7) throw new AssertionError(); } }",
        "public final class Broken { static int zero = 0; static int ratio = 1 / zero; private Broken() {} public static void dividing(int n) { assert n == n + 0; } }",
        "public final class Unread { static long size = Long.decode(\"x\"); public static void parsing(int n) { assert n == n + 0; } public void built(int n) { assert n == n + 0; } }"
    };

    @TempDir
    static Path folder;

    private static Report report;

    @BeforeAll
    static void check() throws Exception {
        report = EditedClasses.of(folder, TYPES).inputsPerMethod(2000).check();
    }

    @ParameterizedTest
    @CsvSource({
        "longer, differs",
        "joined, differs",
        "assumed, proved",
        "kept, proved",
        "inLambda, differs",
        "thrown, differs",
        "dividing, skipped",
        "parsing, skipped",
        "built, skipped"
    })
    void judges(String method, String verdict) {
        assertThat(report.methods())
                .filteredOn(result -> result.method().name().equals(method))
                .singleElement()
                .satisfies(result ->
                        assertThat(result.verdict().word()).as("%s", result).isEqualTo(verdict));
    }

    @Test
    void leavesUnexaminedOnlyTheAssertsOfClassesThatCannotBeUsed() {
        assertThat(report.completeness().gaps())
                .extracting(gap -> gap.place().member())
                .containsExactlyInAnyOrder("Broken.dividing", "Unread.parsing", "Unread.built");
    }
}
