package dev.gainsay.reduce.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.Disk;
import dev.gainsay.reduce.internal.text.ByteSlices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the best result so far is kept. Whenever the run is ended, it holds one whole result. */
record OutputFile(Path path) {
    /** {@code crash.reduced.json} for {@code crash.json}, numbered so that no earlier result is lost. */
    static OutputFile beside(Path original) {
        String name = original.getFileName().toString();
        int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
        for (int number = 1; ; number++) {
            Path path = original.resolveSibling(
                    name.substring(0, dot) + ".reduced" + (number == 1 ? "" : "-" + number) + name.substring(dot));
            if (!Files.exists(path, NOFOLLOW_LINKS)) {
                return at(path);
            }
        }
    }

    static OutputFile at(Path path) {
        if (Files.exists(path, NOFOLLOW_LINKS) && !Files.isRegularFile(path, NOFOLLOW_LINKS)) {
            throw new BadInput(path + " is not a plain file: give --output the name of one.");
        }
        Path folder = path.resolveSibling(".");
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new BadInput(
                    "Cannot write " + path + ": give --output a file in a folder that exists and can be written.");
        }
        return new OutputFile(path);
    }

    void save(ByteSlices content) throws IOException {
        Disk.replace(path, content::writeTo);
    }
}
