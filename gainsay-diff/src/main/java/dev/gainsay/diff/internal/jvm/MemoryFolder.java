package dev.gainsay.diff.internal.jvm;

import dev.gainsay.internal.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A folder in memory for simulated files. On a journalling disk, writing a file twice takes forty times as long. */
final class MemoryFolder {
    private static final Path SHARED_MEMORY = Path.of("/dev/shm");

    /** Other programs need their share, and a container may have only 64 MB. */
    private static final long LEAST_SPACE = 256L << 20;

    private final Path path;
    private final Thread atExit;

    private MemoryFolder(Path path, Runnable closeOwner) {
        this.path = path;
        this.atExit = new Thread(closeOwner);
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    /**
     * Null if this system has no such place.
     *
     * @param closeOwner ends whatever writes here and then calls {@link #delete}; it is run if the JVM exits first
     */
    static @Nullable MemoryFolder create(Runnable closeOwner) {
        try {
            return !SHARED_MEMORY.isAbsolute() || SHARED_MEMORY.toFile().getUsableSpace() < LEAST_SPACE
                    ? null
                    : new MemoryFolder(Files.createTempDirectory(SHARED_MEMORY, "gainsay-"), closeOwner);
        } catch (IOException readOnly) {
            return null;
        }
    }

    Path path() {
        return path;
    }

    void delete() {
        Disk.delete(path);
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException exiting) {
            // The hook is running, or has run.
        }
    }
}
