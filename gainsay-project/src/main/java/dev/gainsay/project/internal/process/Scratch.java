package dev.gainsay.project.internal.process;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.Disk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder that is deleted when closed, or when the JVM exits. */
public final class Scratch implements ExitCleanup.Leftover {
    private final Path path;

    private Scratch(Path path) {
        this.path = path;
    }

    public static Scratch create() {
        return ExitCleanup.open(() -> {
            try {
                return new Scratch(Files.createTempDirectory("gainsay-").toRealPath());
            } catch (IOException e) {
                String variable = File.separatorChar == '/' ? "TMPDIR" : "TMP";
                throw new BadInput(
                        "Cannot make a scratch folder (" + e + "): set " + variable
                                + " to a folder that can be written.",
                        e);
            }
        });
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        Disk.delete(path);
        ExitCleanup.closed(this);
    }
}
