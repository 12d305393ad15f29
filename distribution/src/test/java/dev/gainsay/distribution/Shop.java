package dev.gainsay.distribution;

import java.io.IOException;

/** The code of the user's project in every test: a price, a change to it, and a property that it breaks. */
final class Shop {
    /** The smallest example of the change. */
    static final String FINDING = "Shipping.cost(5000)";

    private Shop() {}

    static Folder writeOld(Folder project, String module) throws IOException {
        return write(project, module, ">=");
    }

    static Folder writeNew(Folder project, String module) throws IOException {
        return write(project, module, ">");
    }

    private static Folder write(Folder project, String module, String comparison) throws IOException {
        return project.write(module + "src/main/java/shop/Shipping.java", """
                package shop;

                public class Shipping {
                    public static int cost(int cents) {
                        return cents %s 5000 ? 0 : 499;
                    }
                }
                """.formatted(comparison));
    }

    /** It fails from 5000 cents on in the old version, and from 5001 in the new. */
    static Folder writeProperty(Folder project, String module) throws IOException {
        return project.write(module + "src/test/java/shop/ShippingTest.java", """
                package shop;

                import dev.gainsay.junit.ForAll;
                import dev.gainsay.junit.Property;
                import org.junit.jupiter.api.Assertions;

                class ShippingTest {
                    @Property(seed = 1)
                    void isNeverFree(@ForAll int cents) {
                        Assertions.assertTrue(Shipping.cost(cents) > 0);
                    }
                }
                """);
    }

    /** A Maven project with plugins that are new enough for Jupiter, whichever Maven builds it. */
    static String pom(String body, String plugins) {
        return """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>shop</groupId>
                  <artifactId>shop</artifactId>
                  <version>1</version>
                  <properties>
                    <maven.compiler.release>17</maven.compiler.release>
                    <maven.test.failure.ignore>true</maven.test.failure.ignore>
                  </properties>
                  %s
                  <build>
                    <plugins>
                      <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
                      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
                      <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version></plugin>
                      <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
                      %s
                    </plugins>
                  </build>
                </project>
                """.formatted(body, plugins);
    }
}
