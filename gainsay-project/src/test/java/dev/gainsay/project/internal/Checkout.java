package dev.gainsay.project.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.build.BuildOptions;
import dev.gainsay.project.internal.tree.Git;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A user's folder, which a test fills, commits and resolves sides in. */
final class Checkout {
    private static final Map<String, String> OWN_SETTINGS = Map.of(
            "GIT_CONFIG_GLOBAL", "/dev/null",
            "GIT_AUTHOR_NAME", "test",
            "GIT_AUTHOR_EMAIL", "test@example.invalid",
            "GIT_COMMITTER_NAME", "test",
            "GIT_COMMITTER_EMAIL", "test@example.invalid");

    final Path top;
    final List<String> progress = new CopyOnWriteArrayList<>();

    Checkout(Path top) throws IOException {
        this.top = Files.createDirectories(top);
    }

    static Checkout repository(Path parent) throws IOException {
        var checkout = new Checkout(parent.resolve("my project"));
        checkout.git("init", "-q", "-b", "main");
        return checkout;
    }

    String git(String... arguments) {
        return new Git(top, OWN_SETTINGS).text(arguments);
    }

    Checkout write(String file, String text) throws IOException {
        Files.createDirectories(top.resolve(file).getParent());
        Files.write(top.resolve(file), text.getBytes(UTF_8));
        return this;
    }

    /** Writes {@code acme.Answer}, whose {@code get} returns the expression. */
    Checkout answer(String sourceRoot, String expression) throws IOException {
        return write(
                sourceRoot + "/acme/Answer.java",
                "package acme; public class Answer { public static Object get() throws Exception { return " + expression
                        + "; } }");
    }

    Checkout commit() {
        git("add", "--all");
        git("commit", "-q", "-m", "Change");
        return this;
    }

    Sides resolve(String old, String next) {
        return Sides.resolve(old, next, top, options(false), progress::add);
    }

    static BuildOptions options(boolean withTests, Path... classPath) {
        return BuildOptions.of(withTests, List.of(classPath), null, true);
    }

    /** What {@code acme.Answer.get()} returns on the old side and on the new. */
    List<Object> answers(String old, String next) throws Exception {
        try (Sides sides = resolve(old, next)) {
            return List.of(answerOf(sides.old()), answerOf(sides.next()));
        }
    }

    static Object answerOf(Side side) throws Exception {
        return call(side, "acme.Answer");
    }

    static Object call(Side side, String className) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (List<Path> part : List.of(side.subject(), side.dependencies(), side.tests())) {
            for (Path path : part) {
                urls.add(path.toUri().toURL());
            }
        }
        try (var loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            return loader.loadClass(className).getMethod("get").invoke(null);
        }
    }

    void assertRefuses(String old, String next, String... mentions) {
        assertThatThrownBy(() -> resolve(old, next).close())
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll(mentions)
                .hasMessageNotContaining("\n");
    }

    /** Every file outside {@code .gainsay}, those of {@code .git} included. */
    Map<Path, String> snapshot() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(top)) {
            for (Path file : files.filter(path -> !path.startsWith(top.resolve(".gainsay")))
                    .toList()) {
                contents.put(file, Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : "");
            }
        }
        return contents;
    }
}
