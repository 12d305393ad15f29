package dev.gainsay.project.internal.tree;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Files as they are on disk now. */
public record Folder(Path top, List<String> files) implements Tree {
    private static final Set<String> TOOL_FOLDERS = Set.of(".git", ".gainsay", ".gradle", ".idea");

    /** Everything in a folder but what tools and builds have put there. */
    public static Folder plain(Path folder) throws IOException {
        Path top = folder.toRealPath();
        List<String> files = new ArrayList<>();
        Files.walkFileTree(top, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                return !directory.equals(top) && isGenerated(directory)
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!attributes.isOther() && !file.endsWith(".git")) {
                    files.add(Tree.slashed(top.relativize(file)));
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return new Folder(top, files.stream().sorted().toList());
    }

    private static boolean isGenerated(Path directory) {
        String name = directory.getFileName().toString();
        Stream<String> makers = switch (name) {
            case "target" -> Stream.of("pom.xml");
            case "build" -> Stream.of("build.gradle", "build.gradle.kts");
            default -> Stream.of();
        };
        return TOOL_FOLDERS.contains(name) || makers.anyMatch(file -> Files.exists(directory.resolveSibling(file)));
    }

    @Override
    public Optional<Commit> head() {
        return Optional.empty();
    }

    @Override
    public byte[] read(String file) throws IOException {
        return Files.readAllBytes(top.resolve(file));
    }

    @Override
    public String identity() throws IOException {
        var identity = new StringBuilder();
        for (String file : files) {
            Path path = top.resolve(file);
            identity.append('\0').append(file).append('\0');
            if (Files.isSymbolicLink(path)) {
                identity.append(Files.readSymbolicLink(path));
            }
            if (Files.isRegularFile(path)) {
                identity.append(Checksum.of(path));
            }
        }
        return identity.toString();
    }

    @Override
    public void copyTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (String file : files) {
            Path copy = folder.resolve(file);
            Files.createDirectories(copy.getParent());
            Files.copy(top.resolve(file), copy, NOFOLLOW_LINKS);
        }
    }
}
