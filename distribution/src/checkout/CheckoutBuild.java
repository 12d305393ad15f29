import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Builds a checkout for {@code gainsay.cmd}, if the last build is older than its sources. A batch file can neither
 * compare times nor lock, so that one runs this from source.
 *
 * <p>Each build gets a folder that never changes afterwards, since Windows lets nobody replace a jar that is in use. The
 * file {@code current} names the newest, and is as old as the moment when that build began.
 */
final class CheckoutBuild {
    private static final int BAD_INPUT = 2;
    private static final int FAULT = 3;
    private static final int KEPT_BUILDS = 3;

    private final Path root = Path.of("").toAbsolutePath();
    private final Path launcher = root.resolve("distribution/src/main/archive/bin/gainsay.cmd");
    private final Path builds = root.resolve("target/tool-windows");
    private final Path current = builds.resolve("current");

    /** It runs in the checkout's top folder. */
    public static void main(String[] arguments) throws InterruptedException {
        try {
            new CheckoutBuild().refresh();
        } catch (IOException e) {
            exit(BAD_INPUT, "Gainsay must be built, but cannot be (" + e + "): run this once as the checkout's owner.");
        }
    }

    private void refresh() throws IOException, InterruptedException {
        if (!isFresh()) {
            Path lock = Files.createDirectories(builds).resolve("lock");
            try (var channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                channel.lock();
                if (!isFresh()) {
                    build();
                }
            }
        }
    }

    private boolean isFresh() throws IOException {
        if (!Files.exists(current)
                || !Files.isDirectory(builds.resolve(Files.readString(current).strip() + "/bin"))) {
            return false;
        }
        List<Path> sources = new ArrayList<>(List.of(launcher, root.resolve("pom.xml")));
        for (Path module : list(root, "gainsay-.*")) {
            sources.addAll(List.of(module.resolve("pom.xml"), module.resolve("src/main")));
        }
        FileTime built = Files.getLastModifiedTime(current);
        for (Path source : sources.stream().filter(Files::exists).toList()) {
            try (Stream<Path> newer = Files.find(
                    source, Integer.MAX_VALUE, (file, its) -> its.lastModifiedTime().compareTo(built) > 0)) {
                if (newer.findAny().isPresent()) {
                    return false;
                }
            }
        }
        return true;
    }

    private void build() throws IOException, InterruptedException {
        System.err.println("Building Gainsay (only now, and when its sources change)");
        String id = String.valueOf(System.currentTimeMillis());
        Path next = Files.writeString(builds.resolve("next"), id + System.lineSeparator());
        Path made = root.resolve("gainsay-cli/target/launcher");
        for (Path stale : list(made, "lib|.*\\.jar")) {
            delete(stale);
        }
        runMaven();

        Path home = builds.resolve(id);
        Files.move(made.resolve("lib"), Files.createDirectory(home).resolve("lib"));
        for (Path jar : list(made, "gainsay-cli-.*\\.jar")) {
            Files.move(jar, home.resolve("lib").resolve(jar.getFileName()));
        }
        Files.copy(launcher, Files.createDirectory(home.resolve("bin")).resolve("gainsay.cmd"));
        Files.move(next, current, StandardCopyOption.REPLACE_EXISTING);
        List<Path> all = list(builds, "\\d+");
        for (Path old : all.subList(0, Math.max(0, all.size() - KEPT_BUILDS))) {
            delete(old);
        }
    }

    private void runMaven() throws IOException, InterruptedException {
        Path log = builds.resolve("build.log");
        var command = new ProcessBuilder("mvn.cmd", "-B", "-q", "-Dquick", "-Plauncher", "-pl", "gainsay-cli", "-am", "package")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        Process maven;
        try {
            maven = command.start();
        } catch (IOException e) {
            exit(BAD_INPUT, "Building Gainsay needs Maven 3.8 or later: install it, and put mvn.cmd on the PATH.");
            return;
        }
        maven.getOutputStream().close();
        if (maven.waitFor() != 0) {
            System.err.println(new String(Files.readAllBytes(log), Charset.forName(System.getProperty("native.encoding"))));
            exit(FAULT, "Gainsay itself did not build. It needs JDK 17 or later and Maven 3.8 or later.");
        }
    }

    /** The entries whose names match, in order. */
    private static List<Path> list(Path folder, String names) throws IOException {
        try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return entries.filter(entry -> entry.getFileName().toString().matches(names))
                    .sorted()
                    .toList();
        }
    }

    /** What is in use stays. */
    private static void delete(Path top) throws IOException {
        try (Stream<Path> entries = Files.walk(top)) {
            entries.sorted(Comparator.reverseOrder()).forEach(entry -> entry.toFile().delete());
        }
    }

    private static void exit(int status, String message) {
        System.err.println("gainsay: " + message);
        System.exit(status);
    }
}
