package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** New Maven projects, set up with the manual's own lines. */
class MavenProjectTest {
    private static final String PAGE = "installing.md";
    private static final String JUPITER = """
            <dependency>
              <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
              <version>5.14.5</version><scope>test</scope>
            </dependency>""";

    @Test
    void oneDependencyGivesAShrunkFailureAndTheUndeclaredPluginAFinding(@TempDir Path temp) throws IOException {
        String dependencies = "<dependencies>" + JUPITER + Built.snippet(PAGE, ">gainsay-junit<") + "</dependencies>";
        Folder project = Folder.repository(temp).write("pom.xml", Shop.pom(dependencies, ""));
        Shop.writeProperty(Shop.writeOld(project, ""), "").commit();
        assertThat(project.maven("test").output()).contains("Failures: 1", "cents = 5000");

        Shop.writeNew(project, "");
        String goal = Built.snippet(PAGE, "mvn dev.gainsay").strip().replace("mvn ", "");
        assertThat(project.maven("--quiet", goal).expecting(1)).contains(Shop.FINDING, "has a finding");
        assertThat(project.maven(goal, "-Dgainsay.old=nowhere").expecting(1))
                .containsPattern("Failed to execute goal .*gainsay: .*nowhere");
        assertThat(project.with("GAINSAY_OPTS", "-Xmx1g -XX:+Nonsense")
                        .maven(goal)
                        .expecting(1))
                .containsPattern("Gainsay cannot be started: .*Nonsense")
                .doesNotContain("has a finding");
    }

    @Test
    void aReactorGetsTheAgentBesideJacocosAndOneRunOfEachCommand(@TempDir Path temp) throws IOException {
        Folder project = reactor(temp);
        String verified = project.maven("verify", "-Dlimit=it's 7").expecting(1);
        assertThat(project.read("app/target/surefire-reports/shop.AgentTest.txt"))
                .as(verified)
                .contains("Tests run: 2, Failures: 0, Errors: 0");
        assertThat(project.path().resolve("app/target/jacoco.exec")).isNotEmptyFile();
        assertThat(verified).containsOnlyOnce("gainsay check has a finding").contains("Basket.total(5000)");
        assertThat(verified).containsPattern("base \\.+ SUCCESS");

        String gate = "-Dgainsay.args=--min complete=100";
        assertThat(project.maven("test", "gainsay:report", "-Dgainsay.coverage=true", "-Dlimit=it's 7", gate)
                        .expecting(1))
                .containsPattern("gainsay report has a finding.*the minimum is 100");
        assertThat(project.read("target/gainsay.html")).contains("Basket.java", "Shipping.java", "AgentTest");

        Shop.writeNew(project, "base/");
        String args = "-Dgainsay.args=--only 'shop.Basket' --format json --output 'my result.json' --fail-on removed";
        project.maven("gainsay:diff", "-Dlimit=it's 7", args).expecting(0);
        assertThat(project.read("my result.json")).contains("differs", "Basket.total(5000)");
    }

    @Test
    void theMutateGoalLetsATestInOneModuleKillTheMutantsOfAnother(@TempDir Path temp) throws IOException {
        String parent = "<packaging>pom</packaging><modules><module>base</module><module>app</module></modules>";
        Folder project = Folder.repository(temp)
                .write("pom.xml", Shop.pom(parent, ""))
                .write("base/pom.xml", module("base", ""))
                .write("base/src/main/java/shop/Tax.java", """
                        package shop;

                        public class Tax {
                            public static int on(int cents) {
                                return cents / 5;
                            }
                        }
                        """)
                .write("app/pom.xml", module("app", JUPITER + """
                        <dependency><groupId>shop</groupId><artifactId>base</artifactId><version>1</version></dependency>"""))
                .write("app/src/test/java/shop/CostTest.java", """
                        package shop;

                        import static org.junit.jupiter.api.Assertions.assertEquals;

                        class CostTest {
                            @org.junit.jupiter.api.Test
                            void isFreeForLargeOrders() {
                                assertEquals(499, Shipping.cost(1));
                                assertEquals(0, Shipping.cost(5001));
                            }
                        }
                        """);
        Shop.writeNew(Shop.writeOld(project, "base/").commit(), "base/");

        String goal = "dev.gainsay:gainsay-maven-plugin:" + Built.VERSION + ":mutate";
        assertThat(project.maven(goal, "-Dgainsay.old=main", "-Dgainsay.args=--seed 1")
                        .expecting(1))
                .containsOnlyOnce("gainsay mutate has a finding")
                .contains("base/src/main/java/shop/Shipping.java:5: > becomes >= (survived)", Shop.FINDING)
                .doesNotContain("499 becomes 500", "Tax.java");
    }

    /** It builds only with {@code -Dlimit}, which the builds of the sides must therefore be given too. */
    private static Folder reactor(Path temp) throws IOException {
        String parent = """
                <packaging>pom</packaging>
                <modules><module>base</module></modules>
                <profiles><profile>
                  <id>limited</id>
                  <activation><property><name>limit</name><value>it's 7</value></property></activation>
                  <modules><module>app</module></modules>
                </profile></profiles>
                <dependencyManagement><dependencies>%s</dependencies></dependencyManagement>
                """.formatted(Built.snippet(PAGE, ">gainsay-bom<"));
        String jacoco = """
                <plugin>
                  <groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId><version>0.8.16</version>
                  <executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>
                </plugin>""";
        Folder project = Folder.repository(temp)
                .write("pom.xml", Shop.pom(parent, Built.snippet(PAGE, "<goal>agent</goal>") + jacoco))
                .write("base/pom.xml", module("base", ""))
                .write("app/pom.xml", module("app", JUPITER + """
                        <dependency><groupId>shop</groupId><artifactId>base</artifactId><version>1</version></dependency>
                        <dependency>
                          <groupId>dev.gainsay</groupId><artifactId>gainsay-junit</artifactId><scope>test</scope>
                        </dependency>"""))
                .write("app/src/main/java/shop/Basket.java", """
                        package shop;

                        public class Basket {
                            public static long total(int cents) {
                                long total = (long) cents + Shipping.cost(cents);
                                assert total > cents;
                                return total;
                            }
                        }
                        """)
                .write("app/src/test/java/shop/AgentTest.java", """
                        package shop;

                        import static org.junit.jupiter.api.Assertions.*;

                        import dev.gainsay.junit.*;
                        import java.lang.management.ManagementFactory;

                        class AgentTest {
                            @org.junit.jupiter.api.Test
                            void bothAreOnTheCommandLine() {
                                String line = ManagementFactory.getRuntimeMXBean().getInputArguments().toString();
                                assertTrue(line.matches(".*-javaagent:.*jacoco.*-javaagent:.*gainsay-junit.*"), line);
                            }

                            @Property(guided = true, tries = 100)
                            void guidanceAttachesNothing(@ForAll int cents) {
                                Basket.total(cents % 100);
                                for (Thread thread : Thread.getAllStackTraces().keySet()) {
                                    assertNotEquals("Attach Listener", thread.getName());
                                }
                            }
                        }
                        """);
        return Shop.writeOld(project, "base/").commit();
    }

    private static String module(String name, String dependencies) {
        return """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <parent><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version></parent>
                  <artifactId>%s</artifactId>
                  <dependencies>%s</dependencies>
                </project>
                """.formatted(name, dependencies);
    }
}
