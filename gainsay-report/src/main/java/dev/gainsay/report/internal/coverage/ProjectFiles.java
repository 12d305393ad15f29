package dev.gainsay.report.internal.coverage;

import dev.gainsay.internal.store.DataFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The source files and the stores below a project's root. */
public final class ProjectFiles {
    private static final Set<String> PASSED_OVER = Set.of(".git", "node_modules");

    private final Path root;
    private final Map<String, List<Path>> byName = new HashMap<>();
    private final List<DataFolder> stores = new ArrayList<>();

    /** The files under {@code root}. Sources are also looked for in {@code more} folders. */
    public ProjectFiles(Path root, List<Path> more) throws IOException {
        this.root = root.toRealPath();
        for (Path folder : Stream.concat(more.stream(), Stream.of(root)).toList()) {
            Files.walkFileTree(folder.toRealPath(), new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path each, BasicFileAttributes attributes) {
                    String name = String.valueOf(each.getFileName());
                    if (name.equals(DataFolder.NAME)) {
                        stores.add(new DataFolder(each));
                    }
                    return name.equals(DataFolder.NAME) || PASSED_OVER.contains(name)
                            ? FileVisitResult.SKIP_SUBTREE
                            : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    String name = String.valueOf(file.getFileName());
                    if (!name.endsWith(".class")) {
                        byName.computeIfAbsent(name, any -> new ArrayList<>()).add(file);
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                    return FileVisitResult.CONTINUE;
                }
            });
        }
    }

    /** Each module of a build has its own. */
    public List<DataFolder> stores() {
        return stores.stream().distinct().toList();
    }

    /** The file with the given path below a likely root, or else below any, and of several the nearest to its class file. */
    @Nullable
    Path find(String source, Path classFile, List<Path> likely) {
        for (Path folder : likely) {
            for (String name : List.of(source, source.substring(source.lastIndexOf('/') + 1))) {
                if (new File(folder.toFile(), name).isFile() && !name.contains("..") && name.endsWith(".java")) {
                    return folder.resolve(name);
                }
            }
        }
        List<Path> named = byName.getOrDefault(source.substring(source.lastIndexOf('/') + 1), List.of());
        return named.stream()
                .filter(file -> file.endsWith(source))
                .max(Comparator.<Path>comparingInt(file -> kinship(file, classFile))
                        .thenComparing(Comparator.reverseOrder()))
                .orElse(null);
    }

    /** The file whose path ends so. */
    @Nullable
    Path find(String source) {
        return find(source, root, List.of(root));
    }

    private static int kinship(Path one, Path other) {
        int shared = 0;
        while (shared < Math.min(one.getNameCount(), other.getNameCount())
                && one.getName(shared).equals(other.getName(shared))) {
            shared++;
        }
        return shared;
    }

    String name(Path file) {
        return (file.startsWith(root) ? root.relativize(file) : file).toString().replace(File.separatorChar, '/');
    }
}
