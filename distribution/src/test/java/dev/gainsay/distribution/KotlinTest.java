package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KotlinTest {
    private static final String SOURCE = """
            package shop

            fun shipping(cents: Int): Int = if (cents >= 5000) 0 else 499

            fun String.initials(): String = if (length >= 3) take(2) else this

            fun rounded(cents: Int, step: Int = 5): Int = cents / step * step

            data class Line(val name: String, val count: Int) {
                fun isBulk(): Boolean = count >= 12

                fun label(): String = name + count

                companion object {
                    fun isLarge(count: Int): Boolean = count >= 70
                }
            }

            object Tax {
                fun applies(cents: Int): Boolean = cents >= 300
            }

            @JvmInline
            value class Cents(val amount: Int) {
                fun isDear(): Boolean = amount >= 900
            }

            suspend fun reserve(count: Int): Boolean = count >= 40

            inline fun <reified T> isMany(items: List<Any>): Boolean = items.count { it is T } >= 2
            """;

    @Test
    void diffsWhatJavaCanCallAndSkipsTheRestWithAReason(@TempDir Path temp) throws IOException {
        String library = """
                <dependencies><dependency>
                  <groupId>org.jetbrains.kotlin</groupId><artifactId>kotlin-stdlib</artifactId><version>2.4.21</version>
                </dependency></dependencies>""";
        String compiler = """
                <plugin>
                  <groupId>org.jetbrains.kotlin</groupId><artifactId>kotlin-maven-plugin</artifactId>
                  <version>2.4.21</version><extensions>true</extensions>
                </plugin>""";
        Folder project = Folder.repository(temp)
                .write("pom.xml", Shop.pom(library, compiler))
                .write("src/main/kotlin/shop/Shop.kt", SOURCE)
                .commit()
                .write(
                        "src/main/kotlin/shop/Shop.kt",
                        SOURCE.replace(">=", ">")
                                .replace("name + count", "\"$name$count\"")
                                .replace("= 5)", "= 10)"));
        String report = project.run(Built.LAUNCHER.toString(), "diff", "main", "--seed", "1", "--budget", "5m")
                .expecting(1);
        assertThat(report)
                .contains(
                        "ShopKt.shipping(5000)",
                        "ShopKt.initials(\"aaa\")",
                        "new Line(\"\", 12).isBulk()",
                        "Line.Companion.isLarge(70)",
                        "Tax.INSTANCE.applies(300)",
                        "ShopKt.reserve(40, ")
                .contains(
                        "Cents.isDear-impl",
                        "its name is no Java name",
                        "ShopKt.rounded$default",
                        "ShopKt.isMany",
                        "it is synthetic")
                .doesNotContain("Line.label");
    }
}
