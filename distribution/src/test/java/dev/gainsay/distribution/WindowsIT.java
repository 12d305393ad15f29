package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the zip archive and the batch files as a user of Windows would. It runs only when named, as {@code .ci/windows} does. */
class WindowsIT {
    private static final Path ROOT = Path.of("").toAbsolutePath().getParent();
    private static final String NAME = "gainsay-" + System.getProperty("built.version");
    private static final String BUILDING = "Building Gainsay";
    private static final String FEES = """
            package shop;

            public class Fees {
                public static int of(int cents) {
                    return cents %s 100 ? cents / 10 : 0;
                }

                public static int twice(int cents) {
                    return %s;
                }

                public static boolean forget() {
                    return new java.io.File("%s").delete() %s;
                }
            }
            """;

    private static Path home;
    private Folder project;
    private Path temporary;
    private Path canary;

    @BeforeAll
    static void unzip(@TempDir Path temp) throws IOException {
        home = Files.createDirectory(temp.resolve("Program Files (x86)")).resolve(NAME);
        try (FileSystem zip = FileSystems.newFileSystem(ROOT.resolve("distribution/target/" + NAME + ".zip"))) {
            copy(zip.getPath(NAME), home);
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        try (Stream<Path> entries = Files.walk(from)) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, to.resolve(from.relativize(entry).toString()));
            }
        }
    }

    @BeforeEach
    void writeTwoVersions(@TempDir Path temp) throws IOException {
        temporary = Files.createDirectory(temp.resolve("my temp"));
        canary = Files.writeString(temp.resolve("canary.txt"), "kept");
        String literal = canary.toString().replace("\\", "\\\\");
        project = new Folder(temp.resolve("my café"))
                .with("TMP", temporary.toString())
                .write("old/shop/Fees.java", FEES.formatted(">", "cents * 2", literal, ""))
                .write(
                        "new/shop/Fees.java",
                        FEES.formatted(">=", "cents + cents", literal, "|| true")
                                .replace("\n", "\r\n"));
    }

    private String gainsay(int exit, String... words) {
        String[] command = Stream.concat(Stream.of(home.resolve("bin/gainsay").toString()), Stream.of(words))
                .toArray(String[]::new);
        String output = project.run(command).expecting(exit);
        assertThat(canary).hasContent("kept");
        assertThat(temporary).isDirectoryNotContaining("glob:**gainsay*");
        return output;
    }

    @Test
    void comparesSourceFoldersAndProves() {
        assertThat(gainsay(1, "diff", ".\\old", "new\\", "--budget", "1m", "--seed", "1"))
                .contains("new/shop/Fees.java:5", "Fees.of(100)", "Fees.forget()", "1 proved", "Examined 3 of 3");
    }

    @Test
    void comparesJarsWithAClassPathOfSeveralParts() throws IOException {
        for (String side : List.of("old", "new")) {
            String folder = project.path().resolve(side).toString();
            tool("javac", folder + "/shop/Fees.java");
            tool("jar", "cf", folder + ".jar", "-C", folder, "shop/Fees.class");
        }
        String old = project.path().resolve("old.jar").toString();
        project.write("lib/one.txt", "").write("more lib/two.txt", "");

        gainsay(
                1,
                "diff",
                old,
                "new.jar",
                "--only",
                "Fees#of",
                "--class-path",
                "lib;more lib",
                "--output",
                "report.json",
                "--format",
                "json");

        assertThat(project.read("report.json")).contains("shop.Fees.of(100)");
        assertThat(gainsay(2, "diff", "old.jar", "what?.jar")).contains("There is no file or folder what?.jar");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @Test
    void checksAsserts() throws IOException {
        project.write(
                "src/Sizes.java", "public class Sizes { public static void of(int n) { assert Math.abs(n) >= 0; } }");

        assertThat(gainsay(1, "check", "src")).contains("Sizes.of(Integer.MIN_VALUE)");
    }

    @Test
    void findsTheMutantThatTheTestsMiss() throws IOException {
        project.write(
                        "shop/src/Parcel.java",
                        "public class Parcel { public static boolean isHeavy(int grams) { return grams > 2000; } }")
                .write("shop/test/ParcelTest.java", """
                        class ParcelTest {
                            @org.junit.jupiter.api.Test void weighs() {
                                org.junit.jupiter.api.Assertions.assertTrue(Parcel.isHeavy(2001) && !Parcel.isHeavy(5));
                            }
                        }
                        """);
        for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            String name = new File(jar).getName();
            if (name.matches("(junit-|opentest4j|apiguardian).*\\.jar")) {
                copy(Path.of(jar), project.path().resolve("shop/lib/" + name));
            }
        }
        project = new Folder(project.path().resolve("shop"), project.environment());

        assertThat(gainsay(1, "mutate", "--format", "json")).contains("killed", "Parcel.isHeavy(2000)");
    }

    @Test
    void reducesWithABatchFile() throws IOException {
        project.write("input.json", "[1, {\"bad\": 2}]")
                .write("finds.cmd", "@find \"bad\" %1\r\n@exit /b %ERRORLEVEL%\r\n");

        gainsay(0, "reduce", "input.json", "--exit", "0", "--", ".\\finds", "{}", "a|b");

        assertThat(project.read("input.reduced.json")).isEqualToIgnoringNewLines("bad");
    }

    /** Its Maven only lays out the jars, as the real one would after some minutes. */
    @Test
    void aCheckoutBuildsWhenItIsMissingOrStale() throws IOException {
        for (String file : List.of("gainsay.cmd", "distribution/src/checkout", "distribution/src/main/archive/bin")) {
            copy(ROOT.resolve(file), project.path().resolve("clone").resolve(file));
        }
        project.write("clone/gainsay-cli/src/main/Edited.java", "")
                .write(
                        "clone/mvn.cmd",
                        "@xcopy /i /q \"" + home.resolve("lib") + "\" gainsay-cli\\target\\launcher\\lib\r\n");

        assertThat(project.succeed("clone/gainsay", "--version")).contains(BUILDING, NAME.replaceFirst("-", " "));
        assertThat(project.run("clone/gainsay", "diff", "old", "no such.jar").expecting(2))
                .contains("There is no file or folder no such.jar")
                .doesNotContain(BUILDING);

        project.write("clone/mvn.cmd", "@echo Edited.java is broken\r\n@exit 1\r\n");
        Files.setLastModifiedTime(
                project.path().resolve("clone/gainsay-cli/src/main/Edited.java"), FileTime.from(Instant.now()));
        assertThat(project.run("clone/gainsay", "--version").expecting(3))
                .contains("Edited.java is broken", "did not build");
    }
}
