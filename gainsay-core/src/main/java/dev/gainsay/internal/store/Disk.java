package dev.gainsay.internal.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/** What {@link Files} lacks. */
public final class Disk {
    /** How the name ends of a file that is not whole yet. */
    static final String DRAFT = ".tmp";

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
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Deletes as much of a folder as it can, read-only parts included. Links are deleted, never followed. */
    public static void delete(Path path) {
        File file = path.toFile();
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            file.setWritable(true);
            File[] children = file.listFiles();
            for (File child : children == null ? new File[0] : children) {
                delete(child.toPath());
            }
        }
        file.delete();
    }
}
