package dev.gainsay.internal.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The folder of stored data. It keeps itself out of version control, and a file in it is either whole or absent. */
public record DataFolder(Path root) {
    public static final String NAME = ".gainsay";

    /** The most that the records of tests may take by default, and so may those of {@code diff} and {@code check}. */
    public static final long MEGABYTES = 200;

    /** Makes the folder if it is missing, and returns it. */
    public Path create() throws IOException {
        Path ignore = Files.createDirectories(root).resolve(".gitignore");
        if (!Files.exists(ignore)) {
            Disk.replace(ignore, draft -> Files.writeString(draft, "*\n"));
        }
        return root;
    }

    /** Writes a file below the root, in one step as far as any reader can tell. */
    public void write(Path file, byte[] content) throws IOException {
        create();
        Files.createDirectories(file.toAbsolutePath().getParent());
        Disk.replace(file, draft -> Files.write(draft, content));
    }

    /** The whole files in one of its folders, by name. */
    public List<Path> files(String folder) {
        return all(folder)
                .filter(file -> !file.getName().endsWith(Disk.DRAFT))
                .map(File::toPath)
                .sorted()
                .toList();
    }

    /** Marks a file as used, so that it is among the last to be dropped, and says whether it could also be deleted. */
    public static boolean use(Path file) {
        return file.toFile().setLastModified(System.currentTimeMillis()) && Files.isWritable(file.resolveSibling("."));
    }

    /** Deletes the files of some folders that were used longest ago, until the rest fit. It returns those that it deleted. */
    public List<Path> trim(List<String> folders, long bytes) {
        List<Path> deleted = new ArrayList<>();
        long total = 0;
        for (Map.Entry<File, Long> used : folders.stream()
                .flatMap(this::all)
                .map(file -> Map.entry(file, file.lastModified()))
                .sorted(Map.Entry.<File, Long>comparingByValue().reversed())
                .toList()) {
            total += Math.max(1, used.getKey().length());
            if (total > bytes && used.getKey().delete()) {
                deleted.add(used.getKey().toPath());
            }
        }
        return deleted;
    }

    private Stream<File> all(String folder) {
        return below(root.resolve(folder).toFile());
    }

    /** A link is not followed: what it leads to is not ours to delete. */
    private static Stream<File> below(File folder) {
        return Stream.ofNullable(folder.listFiles())
                .flatMap(Stream::of)
                .flatMap(file ->
                        Files.isDirectory(file.toPath(), LinkOption.NOFOLLOW_LINKS) ? below(file) : Stream.of(file));
    }
}
