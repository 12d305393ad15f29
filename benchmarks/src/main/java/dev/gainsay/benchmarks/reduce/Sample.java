package dev.gainsay.benchmarks.reduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/**
 * A published file, and an error that a real tool gives for it.
 *
 * @param error what every error must contain, so that a candidate is otherwise as valid as the original
 */
record Sample(Path file, Tool tool, String error) {
    interface Tool {
        String output(Path file) throws IOException;
    }

    private static final Path ZLIB = Path.of("/usr/share/doc/zlib1g-dev/examples");
    private static final String DUPLICATE_NAMES =
            "[.\"4217\"[].name | strings] | if length > (unique | length) then error(\"duplicate name\") else 0 end";
    private static final String DUPLICATE_CODES =
            "boolean(//iso_4217_entry[@numeric_code = following::*/@numeric_code])";

    /** From Maven Central, and from Debian's zlib1g-dev and iso-codes. */
    static List<Sample> all(Path folder) throws IOException {
        String collections = "commons-collections:commons-collections:3.2.2";
        return List.of(
                new Sample(
                        source(collections, "org/apache/commons/collections/MultiHashMap.java", folder),
                        javac(
                                folder,
                                "-nowarn",
                                "-Xlint:none",
                                "-cp",
                                fetch(collections, folder).toString()),
                        "cannot implement remove(Object,Object) in Map"),
                new Sample(
                        source(
                                "commons-codec:commons-codec:1.15",
                                "org/apache/commons/codec/digest/PureJavaCrc32C.java",
                                folder),
                        file -> javac(folder, "-Xlint:fallthrough", "-cp", folder.toString())
                                .output(file)
                                .replace("warning: [fallthrough]", "error:"),
                        "possible fall-through"),
                new Sample(
                        ZLIB.resolve("gun.c"),
                        program("gcc", "-fsyntax-only", "-Werror=sign-conversion"),
                        "may change the sign"),
                new Sample(
                        ZLIB.resolve("gzappend.c"),
                        program("gcc", "-fsyntax-only", "-Werror=c++-compat"),
                        "request for implicit conversion"),
                new Sample(
                        ZLIB.resolve("gznorm.c"),
                        program("gcc", "-fsyntax-only", "-Werror=conversion", "-Wno-sign-conversion"),
                        "may change value"),
                new Sample(
                        ZLIB.resolve("enough.c"),
                        program("gcc", "-fsyntax-only", "-Werror=sign-conversion"),
                        "may change the sign"),
                new Sample(
                        Path.of("/usr/share/iso-codes/json/iso_4217.json"),
                        program("jq", DUPLICATE_NAMES),
                        "): duplicate name"),
                new Sample(
                        Path.of("/usr/share/xml/iso-codes/iso_4217.xml"),
                        file -> program("xmllint", "--nonet", "--xpath", DUPLICATE_CODES)
                                .output(file)
                                .replaceFirst("\\Atrue", "error: duplicate code"),
                        "duplicate code"));
    }

    String name() {
        return file.getFileName().toString();
    }

    boolean isShownIn(Path folder) throws IOException {
        List<String> errors = tool.output(folder.resolve(name()))
                .lines()
                .filter(line -> line.matches(".*\\berror( ?:| \\().*"))
                .toList();
        return !errors.isEmpty() && errors.stream().allMatch(line -> line.contains(error));
    }

    /** In this JVM, since thousands of cold starts of javac would take an hour. */
    private static Tool javac(Path folder, String... options) {
        return file -> {
            List<String> arguments = new ArrayList<>(List.of(options));
            arguments.addAll(
                    List.of("-proc:none", "-d", folder.resolve("classes").toString(), file.toString()));
            var output = new StringWriter();
            var writer = new PrintWriter(output);
            ToolProvider.findFirst("javac").orElseThrow().run(writer, writer, arguments.toArray(String[]::new));
            return output.toString();
        };
    }

    private static Tool program(String... command) {
        return file -> {
            List<String> arguments = new ArrayList<>(List.of(command));
            arguments.add(file.toString());
            return run(arguments, file.resolveSibling("."));
        };
    }

    static String run(List<String> command, Path folder) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        try (var output = process.getInputStream()) {
            return new String(output.readAllBytes(), UTF_8);
        }
    }

    private static Path source(String library, String entry, Path folder) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(fetch(library + ":jar:sources", folder))) {
            return Files.copy(jar.getPath(entry), folder.resolve(entry.substring(entry.lastIndexOf('/') + 1)));
        }
    }

    private static Path fetch(String artifact, Path folder) throws IOException {
        Path jars = Files.createTempDirectory(folder, "jar");
        String log = run(
                List.of(
                        "mvn",
                        "-B",
                        "-q",
                        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy",
                        "-Dartifact=" + artifact,
                        "-DoutputDirectory=" + jars),
                folder);
        try (var files = Files.list(jars)) {
            return files.findFirst().orElseThrow(() -> new IOException(log));
        }
    }
}
