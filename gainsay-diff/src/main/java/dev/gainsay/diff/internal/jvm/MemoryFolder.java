package dev.gainsay.diff.internal.jvm;

import dev.gainsay.internal.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A folder in memory for simulated files. On a journalling disk, writing a file twice takes forty times as long. */
final class MemoryFolder {
    private static final Path SHARED_MEMORY = Path.of("/dev/shm");

    /** Other programs need their share, and a container may have only 64 MB. */
    private static final long LEAST_SPACE = 256L << 20;

    /** How long an interrupted run has to end in order, and print what it has found. */
    private static final long GRACE_SECONDS = 5;

    private final Path path;
    private final CountDownLatch deleted = new CountDownLatch(1);
    private final Thread atExit = new Thread(this::deleteAtExit);

    private MemoryFolder(Path path) {
        this.path = path;
    }

    /** Null if this system has no such place. */
    static @Nullable MemoryFolder create() {
        if (SHARED_MEMORY.toFile().getUsableSpace() < LEAST_SPACE) {
            return null;
        }
        MemoryFolder folder;
        try {
            folder = new MemoryFolder(Files.createTempDirectory(SHARED_MEMORY, "gainsay-"));
        } catch (IOException readOnly) {
            return null;
        }
        try {
            Runtime.getRuntime().addShutdownHook(folder.atExit);
            return folder;
        } catch (IllegalStateException exiting) {
            folder.delete();
            return null;
        }
    }

    private void deleteAtExit() {
        try {
            deleted.await(GRACE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Disk.delete(path);
    }

    Path path() {
        return path;
    }

    void delete() {
        Disk.delete(path);
        deleted.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException exiting) {
            // The hook is running, or has run.
        }
    }
}
