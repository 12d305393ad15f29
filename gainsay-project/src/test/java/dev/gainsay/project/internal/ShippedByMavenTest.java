package dev.gainsay.project.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One project with an awkward module for each question, since every build takes seconds. */
@Tag("slow")
class ShippedByMavenTest {
    private static final String PARENT = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>acme</groupId><artifactId>parent</artifactId><version>1</version><packaging>pom</packaging>
              <modules><module>calm</module><module>bumped</module><module>layered</module><module>stamped</module></modules>
              <properties>
                <maven.compiler.release>11</maven.compiler.release>
                <made>${maven.build.timestamp}</made><maven.build.timestamp.format>ss.SSS</maven.build.timestamp.format>
                <argLine>-Xmx1g --add-opens java.base/java.util=ALL-UNNAMED</argLine>
              </properties>
              <build><plugins>
                <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
                <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
                <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
              </plugins></build>
            </project>""";
    private static final String LAYERS = """
            <build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><executions><execution>
              <id>17</id><goals><goal>compile</goal></goals>
              <configuration>
                <release>17</release><multiReleaseOutput>true</multiReleaseOutput>
                <compileSourceRoots><root>${project.basedir}/src/main/java17</root></compileSourceRoots>
              </configuration>
            </execution></executions></plugin></plugins></build>""";
    private static final String FILTERED = """
            <build><resources>
              <resource><directory>src/main/resources</directory><filtering>true</filtering></resource>
            </resources></build>""";

    private Checkout repo;

    @BeforeEach
    void start(@TempDir Path temp) throws IOException {
        repo = Checkout.repository(temp);
    }

    private Checkout module(String name, String body) throws IOException {
        return repo.write(name + "/pom.xml", """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <parent><groupId>acme</groupId><artifactId>parent</artifactId><version>1</version></parent>
                  <artifactId>%s</artifactId>%s
                </project>""".formatted(name, body));
    }

    private String library(String name, int limit) throws IOException {
        Path jar = repo.top.resolveSibling(name + ".jar");
        var sources = new Checkout(repo.top.resolveSibling(name))
                .write(
                        "Limit.java",
                        "package lib; public class Limit { public static final int MOST = " + limit + "; }");
        try (Sides sides = sources.resolve("./", "./")) {
            Files.copy(sides.old().subject().get(0), jar, StandardCopyOption.REPLACE_EXISTING);
        }
        return """
                <dependencies><dependency>
                  <groupId>acme</groupId><artifactId>lib</artifactId><version>1</version>
                  <scope>system</scope><systemPath>%s</systemPath>
                </dependency></dependencies>""".formatted(jar);
    }

    private List<List<Object>> answersOfWhatChanged() throws Exception {
        List<List<Object>> answers = new ArrayList<>();
        try (Sides sides = repo.resolve("main", null)) {
            assertThat(sides.next().jvmOptions()).containsExactly("-Xmx1g --add-opens java.base/java.util=ALL-UNNAMED");
            for (SidePair pair : sides.pairs()) {
                if (pair.hasChanged()) {
                    answers.add(List.of(Checkout.answerOf(pair.old()), Checkout.answerOf(pair.next())));
                }
            }
        }
        return answers;
    }

    @Test
    void eachModuleIsComparedAsItIsShipped() throws Exception {
        String atRunTime = "Class.forName(\"lib.Limit\").getField(\"MOST\").get(null)";
        String facts = "made=${made}\nin=${project.basedir} rate=%d";
        repo.write("pom.xml", PARENT);
        module("calm", library("first", 1)).answer("calm/src/main/java", "-lib.Limit.MOST");
        module("bumped", library("first", 1)).answer("bumped/src/main/java", atRunTime);
        module("layered", LAYERS).answer("layered/src/main/java", "11").answer("layered/src/main/java17", "17");
        module("stamped", FILTERED)
                .write("stamped/src/main/resources/facts.txt", facts.formatted(5))
                .answer(
                        "stamped/src/main/java",
                        "new String(Answer.class.getResourceAsStream(\"/facts.txt\").readAllBytes())")
                .commit();
        module("bumped", library("second", 2));
        repo.answer("layered/src/main/java", "110").answer("layered/src/main/java17", "170");
        repo.write("stamped/src/main/resources/facts.txt", facts.formatted(6));

        List<List<Object>> answers = answersOfWhatChanged();

        assertThat(answers).hasSize(4).startsWith(List.of(1, 2), List.of(17, 170), List.of(11, 110));
        assertThat(answers.get(3).get(0).toString())
                .isEqualTo(answers.get(3).get(1).toString().replace("rate=6", "rate=5"))
                .endsWith("stamped rate=5")
                .doesNotContain("${");
        repo.progress.clear();
        assertThat(answersOfWhatChanged()).isEqualTo(answers);
        assertThat(repo.progress).isEmpty();
    }
}
