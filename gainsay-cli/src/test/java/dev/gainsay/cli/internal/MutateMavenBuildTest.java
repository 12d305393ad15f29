package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixture uses only plugins and libraries that Gainsay's own build has fetched. */
@Tag("slow")
class MutateMavenBuildTest {
    private static final String POM = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>acme</groupId><artifactId>shapes</artifactId><version>1</version>
              <properties><maven.compiler.release>17</maven.compiler.release><groups>unit, smoke</groups></properties>
              <dependencies>
                <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>%1$s</version><scope>test</scope></dependency>
              </dependencies>
              <build><plugins>
                <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
                <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
                <plugin>
                  <artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version>
                  <configuration>
                    <excludes><exclude>**/Old*.java</exclude><exclude>SquareTest#later</exclude></excludes>
                    <excludedGroups>slow</excludedGroups>
                  </configuration>
                </plugin>
              </plugins></build>
            </project>""";

    @TempDir
    Path project;

    @Test
    void onlyTheTestsThatTheBuildRunsKillMutants() throws IOException {
        write("pom.xml", POM.formatted(Test.class.getPackage().getImplementationVersion()));
        write("src/main/java/acme/Square.java", """
                package acme;
                public class Square {
                    public static int run(int n) { return -n; }
                    public static int excluded(int n) { return -n; }
                    public static int unmatched(int n) { return -n; }
                    public static int slow(int n) { return -n; }
                    public static int untagged(int n) { return -n; }
                }
                """);
        String unit = "@Tag(\"unit\")";
        writeTests("OldSquareTest", test(unit, "excluded"));
        writeTests("SquareDemo", test(unit, "unmatched"));
        writeTests("SquareTest", test(unit, "run") + test(unit + "@Tag(\"slow\")", "slow") + test("", "untagged"));

        Ran ran = Ran.gainsay(project, "mutate", "--seed", "1", "--jobs", "1", "--budget", "1s");

        assertThat(ran.exit()).as(ran.err()).isEqualTo(Exit.FINDING);
        for (int line = 4; line <= 7; line++) {
            assertThat(ran.out()).contains("Square.java:" + line + ": the minus sign is removed");
        }
        assertThat(ran.out())
                .contains("2 killed, 8 unreached")
                .contains("none by the pattern SquareTest#later: this setting of the build cannot be read")
                .doesNotContain("Square.java:3");
    }

    private static String test(String tags, String method) {
        return "%1$s @Test void %2$s() { Assertions.assertEquals(-2, Square.%2$s(2)); }".formatted(tags, method);
    }

    private void writeTests(String type, String tests) throws IOException {
        write(
                "src/test/java/acme/" + type + ".java",
                "package acme; import org.junit.jupiter.api.*; class " + type + " {" + tests + "}");
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(project.resolve(file).getParent());
        Files.writeString(project.resolve(file), text);
    }
}
