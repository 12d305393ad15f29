package dev.gainsay.reduce.internal.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gainsay.internal.store.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;

/** What git knows of a path: its kind, and its content or a link's target. */
record GitEntry(Kind kind, ByteBuffer content) {
    enum Kind {
        ABSENT,
        PLAIN,
        EXECUTABLE,
        LINK
    }

    static final GitEntry ABSENT = new GitEntry(Kind.ABSENT, ByteBuffer.allocate(0));

    static GitEntry read(Path path) throws IOException {
        if (Files.isSymbolicLink(path)) {
            return new GitEntry(
                    Kind.LINK,
                    ByteBuffer.wrap(Files.readSymbolicLink(path).toString().getBytes(UTF_8)));
        }
        if (!Files.isRegularFile(path)) {
            return ABSENT;
        }
        PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        boolean isExecutable =
                posix != null && posix.readAttributes().permissions().contains(PosixFilePermission.OWNER_EXECUTE);
        return new GitEntry(isExecutable ? Kind.EXECUTABLE : Kind.PLAIN, ByteBuffer.wrap(Files.readAllBytes(path)));
    }

    @SuppressWarnings("ByteBufferBackingArray") // always wraps a whole array
    byte[] bytes() {
        return content.array();
    }

    boolean isFile() {
        return kind == Kind.PLAIN || kind == Kind.EXECUTABLE;
    }

    /** Replaces whatever is in the way, and never writes through a link, which could lead out of {@code top}. */
    void write(Path top, String file) throws IOException {
        Path path = top;
        for (Path name : Path.of(file)) {
            if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
                if (kind == Kind.ABSENT) {
                    return;
                }
                Files.deleteIfExists(path);
                Files.createDirectory(path);
            }
            path = path.resolve(name);
        }
        if (kind != Kind.ABSENT || !Files.isDirectory(path, NOFOLLOW_LINKS)) {
            Disk.delete(path);
        }
        if (kind == Kind.LINK) {
            Files.createSymbolicLink(path, Path.of(new String(bytes(), UTF_8)));
        } else if (isFile()) {
            Files.write(path, bytes()).toFile().setExecutable(kind == Kind.EXECUTABLE, false);
        }
    }
}
