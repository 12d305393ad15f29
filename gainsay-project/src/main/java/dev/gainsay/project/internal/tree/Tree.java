package dev.gainsay.project.internal.tree;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One version of a project's files. Paths are relative to its top, with forward slashes. */
public interface Tree {
    List<String> files();

    byte[] read(String file) throws IOException;

    /** The commit that the files were checked out from, if any. */
    Optional<Commit> head();

    /** A text that changes whenever the files do. */
    String identity() throws IOException;

    /** Writes the files into a folder that is empty or missing. */
    void copyTo(Path folder) throws IOException;

    static String slashed(Path relative) {
        return relative.toString().replace(File.separatorChar, '/');
    }
}
