package dev.gainsay.project.internal.tree;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * Files as they are on disk now.
 *
 * @param head the commit that they were checked out from, if any
 */
public record Folder(Path top, List<String> files, Optional<Commit> head) implements Tree {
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
        return new Folder(top, files.stream().sorted().toList(), Optional.empty());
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

    /** What {@code git add --all} would commit: edits, staged or not, and untracked files that are not ignored. */
    public static Folder workingTree(Repository repository) {
        return new Folder(repository.top(), unignored(repository.top()), repository.find("HEAD"));
    }

    private static List<String> unignored(Path top) {
        List<String> files = new ArrayList<>();
        for (String entry : new Git(top).entries("ls-files", "-z", "--cached", "--others", "--exclude-standard")) {
            Path path = top.resolve(entry);
            if (Files.isRegularFile(path) || Files.isSymbolicLink(path)) {
                files.add(entry);
            } else if (Files.exists(path.resolve(".git"))) {
                unignored(path).forEach(file -> files.add(Tree.slashed(Path.of(entry, file))));
            }
        }
        return files.stream().distinct().sorted().toList();
    }

    @Override
    public byte[] read(String file) throws IOException {
        return Files.readAllBytes(top.resolve(file));
    }

    /** Reads every file, since times can lie. Two different CRCs are as good as 64 bits, and far faster than a digest. */
    @Override
    public String identity() throws IOException {
        var identity = new StringBuilder(head.map(Commit::id).orElse(""));
        for (String file : files) {
            Path path = top.resolve(file);
            identity.append('\0').append(file).append('\0');
            if (Files.isSymbolicLink(path)) {
                identity.append(Files.readSymbolicLink(path));
            }
            if (Files.isRegularFile(path)) {
                var first = new CRC32();
                var second = new CRC32C();
                try (InputStream in =
                        new CheckedInputStream(new CheckedInputStream(Files.newInputStream(path), first), second)) {
                    long size = in.transferTo(OutputStream.nullOutputStream());
                    identity.append(size).append(' ').append(first.getValue() << 32 | second.getValue());
                }
            }
        }
        return identity.toString();
    }

    @Override
    public void copyTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        if (head.isPresent()) {
            head.get().repository().lendTo(folder, head.get());
            new Git(folder).bytes("-c", "core.hooksPath=.git/hooks", "read-tree", "HEAD");
        }
        for (String file : files) {
            Path copy = folder.resolve(file);
            Files.createDirectories(copy.getParent());
            Files.copy(top.resolve(file), copy, NOFOLLOW_LINKS);
        }
    }
}
