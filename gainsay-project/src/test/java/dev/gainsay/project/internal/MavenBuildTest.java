package dev.gainsay.project.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.project.internal.process.Child;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixtures use only plugins and libraries that Gainsay's own build has fetched. */
@Tag("slow")
class MavenBuildTest {
    private static final String PARENT = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>acme</groupId><artifactId>parent</artifactId><version>1</version><packaging>pom</packaging>
              <modules><module>base</module><module>app</module></modules>
              <build><plugins>
                <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
                <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
                <plugin>
                  <artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version>
                  <configuration>
                    <source>1.5</source><target>1.5</target>
                    <compilerArgs><arg>-Xlint:all</arg><arg>-Werror</arg></compilerArgs>
                  </configuration>
                </plugin>
                <plugin>
                  <groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId><version>3.11.0</version>
                  <configuration><skip>false</skip><java><palantirJavaFormat/></java></configuration>
                  <executions><execution><phase>validate</phase><goals><goal>check</goal></goals></execution></executions>
                </plugin>
              </plugins></build>
            </project>""";
    private static final String ON_BASE = dependency("acme:base:1", "");

    private Checkout repo;

    @BeforeEach
    void twoModules(@TempDir Path temp) throws IOException {
        repo = Checkout.repository(temp).write("java/pom.xml", PARENT);
        module("base", "");
        module("app", ON_BASE);
        base(1).answer("java/app/src/main/java", "Base.n");
    }

    private Checkout base(int n) throws IOException {
        return repo.write(
                "java/base/src/main/java/acme/Base.java",
                "package acme; class Base { static int n = " + n + "; java.util.List raw; }");
    }

    private void module(String name, String dependencies) throws IOException {
        repo.write("java/" + name + "/pom.xml", """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <parent><groupId>acme</groupId><artifactId>parent</artifactId><version>1</version></parent>
                  <artifactId>%s</artifactId>
                  <dependencies>%s</dependencies>
                </project>""".formatted(name, dependencies));
    }

    private static String dependency(String coordinate, String more) {
        Object[] parts = (coordinate + ":" + more).split(":", 4);
        return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>%s</dependency>"
                .formatted(parts);
    }

    @Test
    void buildsEveryModulePastTheProjectsChecks() throws Exception {
        repo.commit();
        base(2).write("java/app/src/test/java/BrokenTest.java", "does not compile");
        module(
                "app",
                ON_BASE
                        + dependency("org.jspecify:jspecify:1.0.1", "<scope>provided</scope>")
                        + dependency("org.slf4j:slf4j-nop:1.7.36", "<scope>runtime</scope>")
                        + dependency("org.assertj:assertj-core:3.27.7", "<scope>test</scope>"));
        var before = repo.snapshot();
        try (Sides sides = repo.resolve("main", null)) {
            assertThat(Checkout.answerOf(sides.old())).isEqualTo(1);
            assertThat(Checkout.answerOf(sides.next())).isEqualTo(2);
            assertThat(sides.old().dependencies()).isEmpty();
            assertThat(sides.next().dependencies())
                    .map(jar -> jar.getFileName().toString())
                    .containsExactly("jspecify-1.0.1.jar", "slf4j-nop-1.7.36.jar", "slf4j-api-1.7.36.jar");
            assertThat(sides.next().sourceRoots()).contains("java/base/src/main/java", "java/app/src/main/java");
        }
        assertThat(repo.snapshot()).isEqualTo(before);

        repo.progress.clear();
        assertThat(new Checkout(repo.top.resolve("java/app")).answers("main", null))
                .containsExactly(1, 2);
        try (Sides sides = repo.resolve("main", "java/app")) {
            assertThat(sides.next().subject()).singleElement().asString().endsWith("app.jar");
            assertThat(Checkout.answerOf(sides.next())).isEqualTo(2);
        }
        assertThat(repo.progress).isEmpty();
    }

    @Test
    void usesTheWrapperAndBuildsTestsOnRequest() throws Exception {
        // The wrapper shows that it ran, and that the copy answers git's questions, by what it generates.
        repo.write("java/mvnw", """
                #!/bin/sh
                echo "package acme; class Tag { static String name = \\"$(git describe --tags)\\"; }" > base/src/main/java/acme/Tag.java
                exec '%s' "$@"
                """.formatted(Child.onPath("mvn").orElseThrow()));
        module("app", ON_BASE + dependency("org.assertj:assertj-core:3.27.7", "<scope>test</scope>"));
        repo.write(
                "java/app/src/test/java/acme/Fixture.java",
                "package acme; public class Fixture { public static Object get() { return org.assertj.core.util.Strings.quote(Tag.name); } }");
        repo.commit().git("tag", "v1");
        try (Sides sides = Sides.resolve("v1", null, repo.top, Checkout.options(true), line -> {})) {
            assertThat(Checkout.call(sides.old(), "acme.Fixture")).isEqualTo("'v1'");
            assertThat(Checkout.call(sides.next(), "acme.Fixture")).isEqualTo("'v1'");
            assertThat(sides.old().dependencies()).isEmpty();
        }
    }

    @Test
    void aBrokenWrapperGivesWayAndAFailedBuildGivesItsReason() throws IOException {
        repo.write("java/mvnw", "#!/bin/sh\nexit 1\n").answer("java/app/src/main/java", "missing");
        repo.assertRefuses(
                "java",
                "java",
                "Cannot build java (java/app/src/main/java/acme/Answer.java:[1,",
                "cannot find symbol",
                "old.log");
        assertThat(repo.progress).anyMatch(line -> line.contains("mvnw of java did not start"));
        assertThat(repo.top.resolve(".gainsay/builds/old.log")).content().contains("COMPILATION ERROR");
    }

    @Test
    void asksWhichOfSeveralBuildsIsMeant() throws IOException {
        repo.write("other/build.gradle", "")
                .commit()
                .assertRefuses("main", null, "2 separate builds", "java/", "other/");
    }
}
