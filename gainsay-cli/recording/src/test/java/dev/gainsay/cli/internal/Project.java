package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.store.DataFolder;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A project of the package {@code shop}, whose classes are tests if their names end in {@code Test}. */
record Project(Path folder) {
    /** Jupiter, Gainsay and the libraries that samples use. */
    static final String CLASS_PATH = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> Files.exists(Path.of(entry)))
            .filter(
                    entry -> !entry.matches(
                            ".*(tree-sitter|maven-|mima|jackson|jacoco|picocli|assertj|/http|/plexus|sisu)[^/]*(\\.jar|/[^/]+/[^/]+\\.jar)"))
            .collect(Collectors.joining(File.pathSeparator));

    private static final Pattern NAME = Pattern.compile("(?:class|interface|enum|record) (\\w+)");
    private static final String IMPORTS =
            "package shop; import java.io.*; import java.nio.file.*; import java.util.*; ";
    private static final String TEST_IMPORTS =
            "import dev.gainsay.*; import dev.gainsay.junit.*; import org.junit.jupiter.api.*; "
                    + "import static org.junit.jupiter.api.Assertions.*; ";
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, UTF_8);

    /** What a command line did. */
    record Said(int exit, String out, String err) {
        String ok() {
            assertThat(exit).as(err).isZero();
            return out;
        }

        void refused(String... mentions) {
            assertThat(exit).as(err).isEqualTo(Exit.BAD_INPUT);
            assertThat(err).contains(mentions);
        }
    }

    /** Each text is one top-level type, whose lines keep their numbers. */
    Project write(String... types) throws IOException {
        List<Path> main = new ArrayList<>();
        List<Path> tests = new ArrayList<>();
        for (String type : types) {
            Matcher name = NAME.matcher(type);
            assertThat(name.find()).isTrue();
            boolean isTest = name.group(1).endsWith("Test");
            (isTest ? tests : main).add(put(source(name.group(1)), IMPORTS + (isTest ? TEST_IMPORTS : "") + type));
        }
        compile(main, "classes");
        compile(tests, "test-classes");
        return this;
    }

    private static String source(String type) {
        return (type.endsWith("Test") ? "test" : "src") + "/shop/" + type + ".java";
    }

    Project edit(String type, String from, String to) throws IOException {
        String text = Files.readString(folder.resolve(source(type)));
        assertThat(text).contains(from);
        compile(List.of(put(source(type), text.replace(from, to))), type.endsWith("Test") ? "test-classes" : "classes");
        return this;
    }

    /** Moves a type into a jar that the tests depend on. */
    Project library(String name, String type) throws IOException {
        compile(List.of(put("library/" + name + ".java", IMPORTS + type)), "library");
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve("library.jar")))) {
            jar.putNextEntry(new JarEntry("shop/" + name + ".class"));
            jar.write(Files.readAllBytes(folder.resolve("library/shop/" + name + ".class")));
        }
        return this;
    }

    Path put(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        return Files.writeString(folder.resolve(file), text);
    }

    void compile(List<Path> sources, String into) throws IOException {
        Path output = Files.createDirectories(folder.resolve(into));
        if (sources.isEmpty()) {
            return;
        }
        String classPath = Stream.concat(
                        Stream.of("classes", "test-classes", "library")
                                .map(each -> folder.resolve(each).toString()),
                        Stream.of(CLASS_PATH).filter(any -> into.startsWith("test")))
                .collect(Collectors.joining(File.pathSeparator));
        StringWriter errors = new StringWriter();
        List<String> options = List.of("-g", "-parameters", "-proc:none", "-cp", classPath, "-d", output.toString());
        boolean compiled = JAVAC.getTask(errors, FILES, null, options, null, FILES.getJavaFileObjectsFromPaths(sources))
                .call();
        assertThat(compiled).as(errors.toString()).isTrue();
    }

    Jvm.Results test(String... parameters) throws IOException {
        return Jvm.shared().run(this, parameters);
    }

    Said gainsay(String... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int exit = Main.run(Terminal.plain(out, err, folder), arguments);
        return new Said(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Makes it a git repository, with its sources in one commit. */
    void commit() throws IOException, InterruptedException {
        put(".gitignore", "classes/\ntest-classes/\nprofile/\n");
        for (String command : List.of("init", "add .", "-c user.name=A -c user.email=a@example.com commit -m first")) {
            Process git = new ProcessBuilder(("git " + command).split(" ", -1))
                    .directory(folder.toFile())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            assertThat(git.waitFor()).isZero();
        }
    }

    Said mutate(String... options) {
        return gainsay(Stream.concat(
                        Stream.of("mutate", "--seed", "1", "--jobs", "1", "--budget", "5m", "--class-path", CLASS_PATH),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    String covers(String place) {
        return gainsay("covers", place).ok();
    }

    /** The files in a folder of the store. */
    List<Path> stored(String kind) {
        return new DataFolder(folder.resolve(DataFolder.NAME)).files(kind);
    }
}
