package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.project.internal.process.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What this build has made, put where a user would have it. */
final class Built {
    static final String VERSION = System.getProperty("built.version");
    static final Path ROOT = Path.of("").toAbsolutePath().getParent();

    private static final Path SCRATCH = scratch();

    /** The unpacked archive. */
    static final Path HOME = SCRATCH.resolve("gainsay-" + VERSION);

    static final Path LAUNCHER = HOME.resolve("bin/gainsay");
    static final Path CACHE = SCRATCH.resolve("cache");

    /** A local Maven repository as `mvn install` leaves it. All that is not Gainsay's is a link into the user's own. */
    static final Path REPOSITORY = SCRATCH.resolve("repository");

    static {
        try {
            Path archive = ROOT.resolve("distribution/target/gainsay-" + VERSION + ".tar.gz");
            new Folder(SCRATCH).succeed("tar", "-xzf", archive.toString());
            // Or tests that run at once would each make the class-data archives.
            new Folder(SCRATCH).with("XDG_CACHE_HOME", CACHE.toString()).succeed(LAUNCHER.toString(), "--version");
            Path users = Path.of(System.getProperty("user.repository"));
            linkAllBut("dev", users, REPOSITORY);
            linkAllBut("gainsay", users.resolve("dev"), REPOSITORY.resolve("dev"));
            install("gainsay-parent", ROOT);
            for (Path module : modules()) {
                install(module.getFileName().toString(), module);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Built() {}

    /** It is deleted when the JVM exits. */
    private static Path scratch() {
        try {
            return Files.createDirectory(Scratch.create().path().resolve("as shipped"))
                    .toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void linkAllBut(String name, Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (Path entry : list(from)) {
            if (!entry.endsWith(name)) {
                Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
            }
        }
    }

    private static void install(String artifact, Path module) throws IOException {
        String name = artifact + "-" + VERSION;
        Path folder = Files.createDirectories(REPOSITORY.resolve("dev/gainsay/" + artifact + "/" + VERSION));
        Files.copy(module.resolve("pom.xml"), folder.resolve(name + ".pom"));
        for (Path jar : list(module.resolve("target"))) {
            if (jar.getFileName().toString().matches(Pattern.quote(name) + ".*\\.jar")) {
                Files.copy(jar, folder.resolve(jar.getFileName()));
            }
        }
    }

    /** The folders of the modules that are published. */
    static List<Path> modules() throws IOException {
        return list(ROOT).stream()
                .filter(folder -> folder.getFileName().toString().startsWith("gainsay-")
                        && Files.exists(folder.resolve("pom.xml")))
                .toList();
    }

    /** Empty if there is no such folder. */
    static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    /** The one block of code on a page of the manual that holds the text. */
    static String snippet(String page, String text) throws IOException {
        List<String> blocks = Pattern.compile("(?sm)^```\\w+\n(.*?)^```$")
                .matcher(Files.readString(ROOT.resolve("docs").resolve(page)))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(text))
                .toList();
        assertThat(blocks).as("the blocks of %s with %s", page, text).hasSize(1);
        return blocks.get(0);
    }
}
