package dev.gainsay.project.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gainsay.project.internal.process.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;

@Tag("slow")
class GradleBuildTest {
    private Checkout repo;

    @BeforeEach
    void twoProjects(@TempDir Path temp) throws IOException {
        assumeTrue(Child.onPath("gradle").isPresent(), "Skipped: there is no gradle on the PATH");
        repo = Checkout.repository(temp)
                .write("settings.gradle", "include 'base', 'app'")
                .write("base/build.gradle", """
                        plugins { id 'java-library' }
                        compileJava.options.compilerArgs += ['-Xlint:all', '-Werror']""")
                .write("app/build.gradle", """
                        plugins { id 'java' }
                        dependencies { implementation project(':base'); compileOnly files('../lib/asm.jar') }
                        test {
                            exclude '**/Fix*'
                            useJUnitPlatform { includeTags 'unit'; excludeTags 'slow' }
                            filter { excludeTestsMatching '*.later' }
                        }""")
                .write(
                        "base/src/main/java/acme/Base.java",
                        "package acme; class Base { static int n = 1; java.util.List raw; }")
                .write("app/src/main/resources/word.txt", "word")
                .answer(
                        "app/src/main/java",
                        "Base.n + new String(Answer.class.getResourceAsStream(\"/word.txt\").readAllBytes())");
    }

    @Test
    void buildsEveryProjectWithItsResourcesAndTests() throws Exception {
        Path library = Path.of(ClassReader.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Files.copy(library, Files.createDirectory(repo.top.resolve("lib")).resolve("asm.jar"));
        repo.write(
                "app/src/test/java/Fixture.java", "public class Fixture { public static Object get() { return 3; } }");
        repo.write("app/src/test/java/Kept.java", "class Kept {}");
        var before = repo.commit().snapshot();
        try (Sides sides = Sides.resolve(
                "main", library.toString(), repo.top.resolve("app"), Checkout.options(true), line -> {})) {
            assertThat(Checkout.answerOf(sides.old())).isEqualTo("1word");
            assertThat(Checkout.call(sides.old(), "Fixture")).isEqualTo(3);
            assertThat(sides.old().subject()).hasSize(2);
            assertThat(sides.old().dependencies()).singleElement().asString().endsWith("asm.jar");
            assertThat(sides.old().sourceRoots()).containsExactly("app/src/main/java", "base/src/main/java");
            assertThat(sides.oldModules())
                    .map(module -> module.built().testChoice())
                    .containsExactlyInAnyOrder(
                            List.of("run\t"),
                            List.of(
                                    "run\t",
                                    "exclude-file\tFixture.class",
                                    "include-tags\tunit",
                                    "exclude-tags\tslow",
                                    "unread\tthe test task's filter"));
        }
        assertThat(repo.snapshot()).isEqualTo(before);
    }

    @Test
    void usesTheWrapperAndAFailedBuildGivesItsReason() throws IOException {
        repo.write("gradlew", """
                #!/bin/sh
                echo 'class Made { int n = byTheWrapper; }' > base/src/main/java/Made.java
                exec gradle "$@"
                """);
        String library = ClassReader.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath();
        repo.commit()
                .assertRefuses(
                        "main", library, "Cannot build main (base/src/main/java/Made.java:1", "cannot find symbol");
    }
}
