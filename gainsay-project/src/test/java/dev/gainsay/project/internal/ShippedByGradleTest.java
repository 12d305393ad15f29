package dev.gainsay.project.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gainsay.project.internal.process.Child;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One project with every awkward part, since each build takes many seconds. */
@Tag("slow")
class ShippedByGradleTest {
    @Test
    void hasOtherSourceSetsAndIncludedBuildsButNoTestsOrBuildLogic(@TempDir Path temp) throws Exception {
        assumeTrue(Child.onPath("gradle").isPresent(), "Skipped: there is no gradle on the PATH");
        var repo = Checkout.repository(temp)
                .write("settings.gradle", "includeBuild 'base'; includeBuild 'logic'")
                .write("build.gradle", """
                        plugins { id 'java-library' }
                        sourceSets { bundled; java17; tool; integrationTest }
                        dependencies { implementation 'acme:base:1' }
                        test { jvmArgs '--add-opens', 'java.base/java.util=ALL-UNNAMED' }
                        jar {
                          from sourceSets.bundled.output
                          into('META-INF/versions/17') { from sourceSets.java17.output }
                          manifest { attributes 'Multi-Release': 'true' }
                        }""")
                .write("base/settings.gradle", "")
                .write("base/build.gradle", "plugins { id 'java-library' }; group = 'acme'; version = '1'")
                .write("base/src/main/java/Base.java", answering("Base", "1"))
                .write("logic/settings.gradle", "")
                .write("logic/build.gradle", "plugins { id 'java-gradle-plugin' }")
                .write("logic/src/main/java/Logic.java", "does not compile")
                .write("src/integrationTest/java/Slow.java", "does not compile")
                .write("src/bundled/java/Bundled.java", answering("Bundled", "2"))
                .write("src/tool/java/Tool.java", answering("Tool", "3"))
                .answer("src/main/java", "8")
                .answer("src/java17/java", "17")
                .commit();
        try (Sides sides = Sides.resolveOne("main", repo.top, Checkout.options(false), line -> {})) {
            Side side = sides.next();
            assertThat(side.dependencies()).isEmpty();
            assertThat(Checkout.answerOf(side)).isEqualTo(17);
            assertThat(Checkout.call(side, "Base")).isEqualTo(1);
            assertThat(Checkout.call(side, "Bundled")).isEqualTo(2);
            assertThat(Checkout.call(side, "Tool")).isEqualTo(3);
            assertThat(side.sourceRoots()).contains("base/src/main/java", "src/bundled/java", "src/tool/java");
            assertThat(side.jvmOptions()).containsExactly("--add-opens java.base/java.util=ALL-UNNAMED");
            assertThat(sides.pairs()).hasSize(1);
        }
    }

    private static String answering(String name, String expression) {
        return "public class " + name + " { public static Object get() { return " + expression + "; } }";
    }
}
