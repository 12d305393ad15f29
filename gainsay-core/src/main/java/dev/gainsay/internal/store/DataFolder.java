package dev.gainsay.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** The folder of stored data. It keeps itself out of version control, and a file in it is either whole or absent. */
public record DataFolder(Path root) {
    public static final String NAME = ".gainsay";

    /** Makes the folder if it is missing, and returns it. */
    public Path create() throws IOException {
        Path ignore = Files.createDirectories(root).resolve(".gitignore");
        if (!Files.exists(ignore)) {
            replace(ignore, "*\n".getBytes(UTF_8));
        }
        return root;
    }

    /** Writes a file below the root, in one step as far as any reader can tell. */
    public void write(Path file, byte[] content) throws IOException {
        create();
        Files.createDirectories(file.toAbsolutePath().getParent());
        replace(file, content);
    }

    private static void replace(Path file, byte[] content) throws IOException {
        Path draft =
                file.resolveSibling(Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        try {
            Files.write(draft, content, StandardOpenOption.CREATE_NEW);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
