package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code ./gainsay} in a copy of this checkout that was never built. */
@Tag("slow")
class LauncherTest {
    private static final Path ROOT = Path.of("").toAbsolutePath().getParent();
    private static final String BUILDING = "Building Gainsay";

    @Test
    void buildsWhenMissingOrStaleAndRunsFromAnywhere(@TempDir Path temp) throws Exception {
        Path checkout = temp.resolve("my checkout");
        copy(ROOT, checkout);
        String launcher = checkout.resolve("gainsay").toString();
        Path elsewhere = Files.createDirectory(temp.resolve("other folder"));

        Started one = Started.in(elsewhere, launcher, "--version");
        Started other = Started.in(checkout, "./gainsay", "--version");
        List<Ran> first = List.of(one.finish(), other.finish());
        assertThat(first).allSatisfy(ran -> assertThat(ran.out()).as(ran.err()).matches("gainsay \\S+\n"));
        assertThat(first).filteredOn(ran -> ran.err().contains(BUILDING)).hasSize(1);

        Files.createSymbolicLink(elsewhere.resolve("link"), Path.of("../my checkout/gainsay"));
        Files.writeString(elsewhere.resolve("a *.json"), "[1, {\"bad\": 2}]");
        Ran fresh = Started.in(
                        elsewhere, "./link", "reduce", "a *.json", "--exit", "0", "--", "grep", "-q", "bad", "{}")
                .finish();
        assertThat(fresh.err()).doesNotContain(BUILDING, "WARNING");
        assertThat(elsewhere.resolve("a *.reduced.json")).hasContent("bad");

        Path version = checkout.resolve("gainsay-cli/src/main/resources/dev/gainsay/cli/internal/build.properties");
        Files.writeString(version, "version=edited\n");
        Ran stale = Started.in(elsewhere, launcher, "--version").finish();
        assertThat(stale.err()).contains(BUILDING);
        assertThat(stale.out()).isEqualTo("gainsay edited\n");

        Files.writeString(checkout.resolve("gainsay-core/src/main/java/Broken.java"), "class Broken {");
        Ran broken = Started.in(elsewhere, launcher, "--version").finish();
        assertThat(broken.exit()).isEqualTo(Exit.FAULT);
        assertThat(broken.out()).isEmpty();
        assertThat(broken.err()).contains("Broken.java", "did not build");
    }

    @Test
    void saysWhenThereIsNoJava(@TempDir Path temp) throws Exception {
        Ran ran = Started.in(
                        temp,
                        "env",
                        "JAVA_HOME=" + temp,
                        ROOT.resolve("gainsay").toString())
                .finish();
        ran.assertRefused("JAVA_HOME");
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES);
        if (Files.isDirectory(from)) {
            try (Stream<Path> entries = Files.list(from)) {
                for (Path entry : entries.toList()) {
                    String name = entry.getFileName().toString();
                    if (!List.of("target", ".git", ".gainsay").contains(name)) {
                        copy(entry, to.resolve(name));
                    }
                }
            }
        }
    }
}
