package dev.gainsay.diff.internal.suite;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.internal.store.Disk;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project's files for one JVM's tests to read and write, with its classes unpacked where Maven leaves them. */
final class PrivateCopy {
    private final TestSuite suite;
    private final Path root;
    private final Path module;
    private Map<Path, String> pristine = Map.of();

    PrivateCopy(TestSuite suite, Path root) {
        this.suite = suite;
        this.root = root;
        module = root.resolve("project").resolve(suite.folder());
    }

    /** Writes the files, unless they are still as they were written. */
    void restore() throws IOException {
        if (!pristine.isEmpty() && pristine.equals(stamps())) {
            return;
        }
        Disk.delete(root);
        Files.createDirectories(home());
        suite.files().writeTo(root.resolve("project"));
        unpack(suite.classes(), classes(), any -> true);
        unpack(suite.tests(), tests(), any -> true);
        pristine = stamps();
    }

    private Map<Path, String> stamps() throws IOException {
        try (Stream<Path> files = Files.walk(root.resolve("project"))) {
            return files.map(Path::toFile)
                    .collect(Collectors.toMap(
                            File::toPath, file -> file.isFile() ? file.length() + " " + file.lastModified() : ""));
        } catch (UncheckedIOException madeUnreadable) {
            return Map.of();
        }
    }

    /** Tests turn the addresses of their resources into files, which those in a jar are not. */
    static void unpack(List<Path> entries, Path folder, Predicate<String> wanted) throws IOException {
        Disk.delete(folder);
        Files.createDirectories(folder);
        try (ClassPath files = new ClassPath(entries)) {
            for (String name : files.files().keySet()) {
                Path file = folder.resolve(name).normalize();
                if (file.startsWith(folder) && wanted.test(name)) {
                    Files.createDirectories(file.getParent());
                    Files.write(file, Objects.requireNonNull(files.read(name)));
                }
            }
        }
    }

    Path root() {
        return root;
    }

    Path module() {
        return module;
    }

    /** Serves for temporary files too. */
    Path home() {
        return root.resolve("home");
    }

    Path classes() {
        return module.resolve("target/classes");
    }

    Path tests() {
        return module.resolve("target/test-classes");
    }
}
