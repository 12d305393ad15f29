package dev.gainsay.project.internal.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenProbeTest {
    @Test
    void usesNothingLaterThanJava8(@TempDir Path classes) throws IOException {
        String probe = MavenProbeTest.class.getPackageName().replace('.', '/') + "/MavenProbe";
        var complaints = new StringWriter();
        var out = new PrintWriter(complaints);
        int exit = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        out,
                        out,
                        "--release",
                        "8",
                        "-proc:none",
                        "src/main/java/" + probe.replace("MavenProbe", "SnapshotSpy.java"),
                        "src/main/java/" + probe.replace("MavenProbe", "SurefireSettings.java"),
                        "-d",
                        classes.toString(),
                        "src/main/java/" + probe + ".java");
        assertThat(exit).as(complaints.toString()).isZero();
        for (String type : List.of(probe, probe.replace("MavenProbe", "SurefireSettings"))) {
            try (InputStream built = getClass().getResourceAsStream("/" + type + ".class")) {
                assertThat(new String(built.readAllBytes(), ISO_8859_1))
                        .doesNotContain("StringConcatFactory", "NestMembers");
            }
        }
    }
}
