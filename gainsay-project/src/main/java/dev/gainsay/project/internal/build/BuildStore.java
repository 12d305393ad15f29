package dev.gainsay.project.internal.build;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.gainsay.internal.store.Disk;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Finished builds, a folder for each key, under {@code .gainsay/builds/v1}.
 *
 * <p>An entry appears by one rename and never changes. A run that uses one leaves a lease in it, named after its
 * process, and an entry with a living lease is never dropped. Renaming, leasing and dropping happen under one file
 * lock; building does not.
 */
final class BuildStore implements AutoCloseable {
    static final int MOST_ENTRIES = 20;
    private static final long MOST_BYTES = 1L << 30;
    private static final String MODULES = "modules.tsv";
    private static final String LEASE = "lease-";
    private static final String UNFINISHED = "unfinished-";

    /** A file lock keeps out other processes only. */
    private static final Object THIS_PROCESS = new Object();

    private final Path folder;
    private final Consumer<String> warn;
    private final List<Path> leases = new ArrayList<>();

    BuildStore(Path project, Consumer<String> warn) throws IOException {
        this.folder = Files.createDirectories(ProjectDataFolder.in(project).resolve("builds/v1"));
        this.warn = warn;
    }

    /** A folder to fill and hand to {@link #add}. */
    Path newEntry() throws IOException {
        return Files.createTempDirectory(
                folder, UNFINISHED + ProcessHandle.current().pid() + "-");
    }

    /** Where to keep the log of a failed build. The next failure replaces it. */
    Path failureLog(String role) {
        return folder.resolveSibling(role + ".log");
    }

    Optional<List<BuiltModule>> find(String key) throws IOException {
        return locked(() -> lease(folder.resolve(key)));
    }

    List<BuiltModule> add(String key, Path filled, List<BuiltModule> modules) throws IOException {
        BuiltModule.write(modules, filled.resolve(MODULES));
        return locked(() -> {
            Path entry = folder.resolve(key);
            // Another run may have built the same files meanwhile.
            if (!Files.exists(entry)) {
                Files.move(filled, entry, StandardCopyOption.ATOMIC_MOVE);
            }
            List<BuiltModule> stored = lease(entry).orElseThrow(() -> new IOException(entry + " does not read back"));
            dropLeastRecentlyUsed();
            return stored;
        });
    }

    private Optional<List<BuiltModule>> lease(Path entry) throws IOException {
        if (!Files.exists(entry)) {
            return Optional.empty();
        }
        List<BuiltModule> modules;
        try {
            modules = read(entry);
        } catch (IOException | InvalidPathException e) {
            warn.accept("Ignoring the stored build " + entry + ", which is damaged or incomplete: " + e.getMessage());
            Disk.delete(entry);
            return Optional.empty();
        }
        leases.add(Files.createTempFile(entry, LEASE + ProcessHandle.current().pid() + "-", ""));
        Files.setLastModifiedTime(entry.resolve(MODULES), FileTime.from(Instant.now()));
        return Optional.of(modules);
    }

    private static List<BuiltModule> read(Path entry) throws IOException {
        List<BuiltModule> modules = BuiltModule.read(entry.resolve(MODULES)).stream()
                .map(module -> module.in(entry))
                .toList();
        List<Path> classPath = modules.stream()
                .flatMap(module -> module.classPath().stream())
                .distinct()
                .toList();
        for (Path path : classPath) {
            if (path.startsWith(entry)) {
                new ZipFile(path.toFile()).close();
            } else if (!Files.exists(path)) {
                throw new IOException(path + " is gone");
            }
        }
        if (classPath.isEmpty()
                || !classPath.containsAll(list(entry).stream()
                        .filter(file -> file.toString().endsWith(".jar"))
                        .toList())) {
            throw new IOException(MODULES + " is cut short");
        }
        return modules;
    }

    private void dropLeastRecentlyUsed() throws IOException {
        List<Path> entries = new ArrayList<>();
        for (Path path : list(folder)) {
            if (!path.getFileName().toString().startsWith(UNFINISHED) && Files.isDirectory(path)) {
                entries.add(path);
            } else if (!isHeld(path, UNFINISHED)) {
                Disk.delete(path);
            }
        }
        entries.sort(Comparator.comparingLong(
                entry -> -entry.resolve(MODULES).toFile().lastModified()));
        long bytes = 0;
        for (int i = 0; i < entries.size(); i++) {
            List<Path> files = list(entries.get(i));
            bytes += files.stream().mapToLong(file -> file.toFile().length()).sum();
            if ((i >= MOST_ENTRIES || bytes > MOST_BYTES) && files.stream().noneMatch(file -> isHeld(file, LEASE))) {
                Disk.delete(entries.get(i));
            }
        }
    }

    /** Whether a file is named {@code prefix}, a process id and a dash, and that process lives. */
    private static boolean isHeld(Path file, String prefix) {
        String name = file.getFileName().toString();
        return name.matches(prefix + "\\d{1,18}-.*")
                && ProcessHandle.of(Long.parseLong(name.substring(prefix.length(), name.indexOf('-', prefix.length()))))
                        .isPresent();
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    private <T> T locked(Step<T> step) throws IOException {
        synchronized (THIS_PROCESS) {
            try (FileChannel lock = FileChannel.open(folder.resolveSibling("lock"), CREATE, WRITE)) {
                lock.lock();
                return step.run();
            }
        }
    }

    @Override
    public void close() {
        synchronized (THIS_PROCESS) {
            leases.forEach(Disk::delete);
        }
    }
}
