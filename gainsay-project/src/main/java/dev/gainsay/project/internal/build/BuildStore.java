package dev.gainsay.project.internal.build;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.gainsay.internal.store.Disk;
import dev.gainsay.project.internal.tree.Checksum;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finished builds, a folder for each key, under {@code .gainsay/builds/v1}.
 *
 * <p>An entry appears by one rename and never changes. It holds the checksums of its jars and of the libraries that it
 * was built against, and counts only while they all match. A run that uses one leaves a lease in it, named after its
 * process, and an entry with a living lease is never dropped. Renaming, leasing and dropping happen under one file
 * lock; building does not.
 */
final class BuildStore implements AutoCloseable {
    static final int MOST_ENTRIES = 20;
    private static final long MOST_BYTES = 1L << 30;
    private static final String MODULES = "modules.tsv";
    private static final String CHECKSUM = "checksum\t";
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
        // Finds out now, and not after a build, that nothing can be stored.
        Files.delete(locked(this::newEntry));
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

    boolean holds(Path file) {
        return file.startsWith(folder);
    }

    Optional<List<BuiltModule>> find(String key) throws IOException {
        return locked(() -> lease(folder.resolve(key)));
    }

    /** Stores a build. If {@code recalls}, one that another run has stored meanwhile will do as well. */
    List<BuiltModule> add(String key, Path filled, List<BuiltModule> modules, boolean recalls) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : files(modules)) {
            lines.add(CHECKSUM + Checksum.of(filled.resolve(file)) + "\t" + file);
        }
        modules.forEach(module -> lines.addAll(module.lines()));
        Files.write(filled.resolve(MODULES), lines);
        return locked(() -> {
            Path entry = folder.resolve(key);
            Optional<List<BuiltModule>> stored = recalls ? lease(entry) : Optional.empty();
            if (stored.isEmpty()) {
                dropUnlessInUse(entry);
                Path place =
                        Files.exists(entry) ? folder.resolve(UUID.randomUUID().toString()) : entry;
                Disk.rename(filled, place);
                hold(place);
                stored = Optional.of(
                        modules.stream().map(module -> module.in(place)).toList());
            }
            dropLeastRecentlyUsed();
            return stored.get();
        });
    }

    private Optional<List<BuiltModule>> lease(Path entry) throws IOException {
        if (!Files.exists(entry)) {
            return Optional.empty();
        }
        Optional<List<BuiltModule>> modules = Optional.empty();
        try {
            modules = read(entry);
        } catch (IOException | InvalidPathException e) {
            warn.accept("Ignoring the stored build " + entry + ", which is damaged or incomplete: " + e.getMessage());
        }
        if (modules.isPresent()) {
            hold(entry);
        } else {
            dropUnlessInUse(entry);
        }
        return modules;
    }

    private void hold(Path entry) throws IOException {
        leases.add(Files.createTempFile(entry, LEASE + ProcessHandle.current().pid() + "-", ""));
        Files.setLastModifiedTime(entry.resolve(MODULES), FileTime.from(Instant.now()));
    }

    /** Nothing if something that the build was made from has been replaced since. */
    private static Optional<List<BuiltModule>> read(Path entry) throws IOException {
        List<String> description = new ArrayList<>();
        List<Path> checked = new ArrayList<>();
        for (String line : Files.readAllLines(entry.resolve(MODULES))) {
            String[] fields = line.split("\t", 3);
            if (!line.startsWith(CHECKSUM) || fields.length < 3) {
                description.add(line);
                continue;
            }
            Path file = entry.resolve(fields[2]);
            checked.add(file);
            if (!Checksum.of(file).equals(fields[1])) {
                if (file.startsWith(entry)) {
                    throw new IOException(fields[2] + " has been changed");
                }
                return Optional.empty();
            }
        }
        List<BuiltModule> modules = BuiltModule.parse(description).stream()
                .map(module -> module.in(entry))
                .toList();
        Set<Path> files = files(modules);
        if (files.isEmpty() || !files.containsAll(checked)) {
            throw new IOException(MODULES + " is cut short");
        }
        return Optional.of(modules);
    }

    private static Set<Path> files(List<BuiltModule> modules) {
        return modules.stream()
                .flatMap(module -> module.files().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static void dropUnlessInUse(Path entry) throws IOException {
        if (!Files.isDirectory(entry) || list(entry).stream().noneMatch(file -> isHeld(file, LEASE))) {
            Disk.delete(entry);
        }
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
            bytes += list(entries.get(i)).stream()
                    .mapToLong(file -> file.toFile().length())
                    .sum();
            if (i >= MOST_ENTRIES || bytes > MOST_BYTES) {
                dropUnlessInUse(entries.get(i));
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
