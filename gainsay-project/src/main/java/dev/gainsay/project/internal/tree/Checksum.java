package dev.gainsay.project.internal.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.store.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Tells contents apart, since times can lie. */
public final class Checksum {
    private Checksum() {}

    /** Of a file, or of all the files in a folder; "none" if there is neither. */
    public static String of(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            return ofText(Folder.plain(path).identity());
        }
        return Files.isRegularFile(path) ? Rows.digest(path) : "none";
    }

    public static String ofText(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
