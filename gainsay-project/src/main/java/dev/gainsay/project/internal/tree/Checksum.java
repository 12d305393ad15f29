package dev.gainsay.project.internal.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** Tells contents apart, since times can lie. Two different CRCs are as good as 64 bits, and far faster than a digest. */
public final class Checksum {
    private Checksum() {}

    /** Of a file, or of all the files in a folder; "none" if there is neither. */
    public static String of(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            return ofText(Folder.plain(path).identity());
        }
        if (!Files.isRegularFile(path)) {
            return "none";
        }
        var first = new CRC32();
        var second = new CRC32C();
        try (InputStream in =
                new CheckedInputStream(new CheckedInputStream(Files.newInputStream(path), first), second)) {
            long size = in.transferTo(OutputStream.nullOutputStream());
            return size + "-" + Long.toHexString(first.getValue() << 32 | second.getValue());
        }
    }

    public static String ofText(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
