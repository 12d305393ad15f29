package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LombokTest {
    private static final String LOMBOK =
            "<groupId>org.projectlombok</groupId><artifactId>lombok</artifactId><version>1.18.48</version>";

    private static final String SOURCE = """
            package shop;

            @lombok.Value
            @lombok.Builder
            public class Line {
                @lombok.NonNull String name;
                int count;

                public boolean isBulk() {
                    return count >= 12;
                }
            }
            """;

    @Test
    void buildsInputsWithGeneratedCodeAndSeesChangesToIt(@TempDir Path temp) throws IOException {
        String library = "<dependencies><dependency>" + LOMBOK + "<scope>provided</scope></dependency></dependencies>";
        String processor =
                "<artifactId>maven-compiler-plugin</artifactId><configuration><annotationProcessorPaths><path>" + LOMBOK
                        + "</path></annotationProcessorPaths></configuration>";
        Folder project = Folder.repository(temp)
                .write(
                        "pom.xml",
                        Shop.pom(library, "").replace("<artifactId>maven-compiler-plugin</artifactId>", processor))
                .write("src/main/java/shop/Line.java", SOURCE)
                .commit()
                .write("src/main/java/shop/Line.java", SOURCE.replace(">=", ">").replace("@lombok.NonNull", ""));

        assertThat(project.run(
                                Built.LAUNCHER.toString(),
                                "diff",
                                "main",
                                "--seed",
                                "1",
                                "--budget",
                                "5m",
                                "--only",
                                "Line#isBulk",
                                "--only",
                                "Line$LineBuilder#name")
                        .expecting(1))
                .contains(".count(12)", ".isBulk()", "Line.builder().name(null)");
    }
}
