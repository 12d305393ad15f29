package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run over edits to classes that the project keeps to itself. */
class DiffEntryPointsTest {
    private static Map<String, Reported> report;

    @BeforeAll
    static void diff(@TempDir Path folder) throws Exception {
        report = EditedClasses.of(folder, """
                package shop.internal;
                public class Cursor {
                    public static int skip(String text) { return text.isEmpty() ? «-1¦-2» : 0; }
                    public static int width(int n) { return n * «2¦3»; }
                    public static int reflected() { return «1¦2»; }
                }""", """
                public class Reader {
                    public static boolean isBlank(String text) { return shop.internal.Cursor.skip(text) < 0; }
                    public static int indent(int n) { return shop.internal.Cursor.width(n); }
                }""").inputsPerMethod(2000).methods();
    }

    @Test
    void onlyNotesADifferenceThatNoEntryPointShows() {
        assertThat(report.get("internal.Cursor.skip").verdict()).isEqualTo("tested");
        assertThat(report.get("internal.Cursor.skip").notes())
                .contains("it differs, but is internal: Cursor.skip(\"\")");
        assertThat(report.get("Reader.isBlank").verdict()).isIn("tested", "proved");
    }

    @Test
    void showsADifferenceThroughItsEntryPoint() {
        assertThat(report.get("Reader.indent").example()).endsWith("=> returns 2 / returns 3");
        assertThat(report.get("internal.Cursor.width").verdict()).isEqualTo("tested");
    }

    @Test
    void reportsAnInternalMethodIfNothingElseReachesItsChange() {
        assertThat(report.get("internal.Cursor.reflected").example()).endsWith("=> returns 1 / returns 2");
    }
}
