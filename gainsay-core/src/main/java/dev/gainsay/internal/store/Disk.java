package dev.gainsay.internal.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** What {@link Files} lacks. */
public final class Disk {
    /** How the name ends of a file that is not whole yet. */
    static final String DRAFT = ".tmp";

    private static final int RENAME_TRIES = 100;
    private static final long RENAME_PAUSE_NANOS = 20_000_000;

    /** Fills an empty file. */
    public interface Content {
        void writeTo(Path file) throws IOException;
    }

    private Disk() {}

    /** Writes a file, in one step as far as any reader can tell. */
    public static void replace(Path file, Content content) throws IOException {
        Path draft = Files.createFile(file.resolveSibling(
                ".gainsay-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + DRAFT));
        try {
            content.writeTo(draft);
            rename(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Renames in one step. Windows refuses while a reader or a virus scanner has either file open, so it waits a while. */
    public static void rename(Path from, Path to) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (FileSystemException e) {
                if (File.separatorChar != '\\' || e instanceof NoSuchFileException || tries == RENAME_TRIES) {
                    throw e;
                }
                LockSupport.parkNanos(RENAME_PAUSE_NANOS);
            }
        }
    }

    /** Deletes as much of a folder as it can, read-only parts included. Links and junctions are never followed. */
    public static void delete(Path path) {
        File file = path.toFile();
        if (file.delete() || !isFileOrFolder(path)) {
            return;
        }
        file.setWritable(true);
        File[] children = file.listFiles();
        for (File child : children == null ? new File[0] : children) {
            delete(child.toPath());
        }
        file.delete();
    }

    /** A junction of Windows calls itself a folder, and "other" too. */
    private static boolean isFileOrFolder(Path path) {
        try {
            BasicFileAttributes entry =
                    Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return !entry.isSymbolicLink() && !entry.isOther();
        } catch (IOException gone) {
            return false;
        }
    }
}
