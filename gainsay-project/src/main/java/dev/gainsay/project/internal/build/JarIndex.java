package dev.gainsay.project.internal.build;

import dev.gainsay.project.internal.tree.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipFile;

/** What a jar or a folder holds, found without unpacking it. */
public final class JarIndex {
    private JarIndex() {}

    /** Each file's name, and its CRC. */
    public static Map<String, Long> of(Path entry) throws IOException {
        Map<String, Long> index = new HashMap<>();
        if (Files.isDirectory(entry)) {
            Folder folder = Folder.plain(entry);
            for (String file : folder.files()) {
                if (Files.isRegularFile(entry.resolve(file))) {
                    var crc = new CRC32();
                    crc.update(folder.read(file));
                    index.put(file, crc.getValue());
                }
            }
        } else {
            try (ZipFile jar = new ZipFile(entry.toFile())) {
                jar.stream()
                        .filter(file -> !file.isDirectory())
                        .forEach(file -> index.put(file.getName(), file.getCrc()));
            }
        }
        return index;
    }
}
