package dev.gainsay.diff.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses;
import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class VerdictCacheTest {
    @TempDir
    Path folder;

    /** No class names another, but {@code Label.of} may be handed a {@code Coin}. */
    private Map<String, Reported> diff(String name, String coinText) throws Exception {
        return EditedClasses.of(
                        folder.resolve(name),
                        "public class Sums { public static int twice(int n) { return «n * 2¦n + n»; } }",
                        "public class Label { public static String of(Object o, int n) { return String.format(\"%s %d\", o, «n * 2¦n + n»); } }",
                        "public class Coin { public String toString() { return " + coinText + "; } }")
                .caching(folder.resolve("store"))
                .inputsPerMethod(200)
                .methods();
    }

    @Test
    void dropsAProofOnceCodeBehindAnUnknownCallChanges() throws Exception {
        assertThat(diff("first", "\"a\"").get("Label.of").verdict()).isEqualTo("proved");

        Map<String, Reported> later = diff("later", "«\"a\"¦\"b\"»");

        assertThat(later.get("Label.of").verdict()).isNotEqualTo("proved");
        assertThat(later.get("Sums.twice").verdict()).isEqualTo("proved");
        assertThat(later.get("Sums.twice").notes()).contains("cached");
    }
}
