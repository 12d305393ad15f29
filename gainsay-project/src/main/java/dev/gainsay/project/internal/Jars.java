package dev.gainsay.project.internal;

import dev.gainsay.internal.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Refuses a file that is not a jar of classes, or is past the limits, before anything tries to load from it. */
final class Jars {
    private static final int MOST_ENTRIES = 1_000_000;
    private static final long MOST_BYTES = 8L << 30;
    private static final int MOST_BYTES_OF_ENTRY = 512 << 20;

    private Jars() {}

    /** An entry's content, which is held to the size that it declares. */
    static byte[] read(String name, ZipFile jar, ZipEntry entry) throws IOException {
        try (InputStream in = jar.getInputStream(entry)) {
            byte[] content = in.readNBytes((int) Math.min(entry.getSize(), MOST_BYTES_OF_ENTRY));
            if (in.read() >= 0) {
                throw new BadInput(entry.getName() + " in " + name
                        + " is larger than it says, or than 512 MB: build the archive again without it.");
            }
            return content;
        }
    }

    static Path check(String name, Path file) {
        try (ZipFile jar = new ZipFile(file.toFile())) {
            if (jar.size() > MOST_ENTRIES
                    || jar.stream().mapToDouble(ZipEntry::getSize).sum() > MOST_BYTES
                    || jar.stream().anyMatch(entry -> entry.getSize() > MOST_BYTES_OF_ENTRY)) {
                throw new BadInput(
                        name
                                + " is past a limit (1,000,000 entries, 8 GB unpacked, 512 MB in one entry): name a jar of the code alone, and give the rest with --class-path.");
            } else if (jar.stream().noneMatch(entry -> entry.getName().endsWith(".class"))) {
                throw new BadInput(
                        name + " holds no classes: name the jar of compiled code, not one of sources or docs.");
            }
            return file;
        } catch (IOException e) {
            throw new BadInput(
                    name + " is not a jar (" + e.getMessage() + "): name a jar, or a folder of classes or sources.", e);
        }
    }
}
