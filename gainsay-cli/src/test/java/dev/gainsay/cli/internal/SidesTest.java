package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a side brings besides its own classes reaches the comparison. */
class SidesTest {
    @TempDir
    Path folder;

    private Path write(String file, String content) throws IOException {
        Path path = folder.resolve(file);
        Files.createDirectories(path.getParent());
        return Files.writeString(path, content);
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private Path library(int version) throws IOException {
        Path source = write(
                "library/Rate.java",
                "package lib; public class Rate { public static int get() { return " + version + "; } }");
        Path classes = folder.resolve("classes" + version);
        tool("javac", "--release", "17", "-d", classes.toString(), source.toString());
        return classes;
    }

    @Test
    void aChangedDependencyOrResourceIsAChange() throws IOException {
        for (int version = 1; version <= 2; version++) {
            write("v" + version + "/src/words.properties", "word=" + version);
            write("v" + version + "/src/app/App.java", """
                    package app;
                    public class App {
                        public static int rate() { return lib.Rate.get(); }
                        public static String word() { return java.util.ResourceBundle.getBundle("words").getString("word"); }
                    }""");
            tool(
                    "jar",
                    "cf",
                    folder.resolve("v" + version + "/rate.jar").toString(),
                    "-C",
                    library(version).toString(),
                    ".");
        }
        Ran ran = Ran.gainsay(folder, "diff", "v1", "v2", "--seed", "1");
        assertThat(ran.exit()).as(ran.err()).isEqualTo(Exit.FINDING);
        assertThat(ran.out()).contains("App.rate()", "App.word()");
    }

    @Test
    void classesNewerThanTheJdkAreRefused() throws IOException {
        Path file = library(2).resolve("lib/Rate.class");
        byte[] bytes = Files.readAllBytes(file);
        int release = Runtime.version().feature() + 1;
        bytes[7] = (byte) (44 + release);
        Files.write(file, bytes);
        Ran.gainsay(folder, "diff", library(1).toString(), "classes2")
                .assertRefused("Rate.class", "Java " + release, "JAVA_HOME");
    }
}
