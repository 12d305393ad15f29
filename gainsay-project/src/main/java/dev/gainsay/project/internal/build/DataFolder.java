package dev.gainsay.project.internal.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The {@code .gainsay} folder of a project, which hides itself from git. */
public final class DataFolder {
    private DataFolder() {}

    public static Path in(Path project) throws IOException {
        Path folder = Files.createDirectories(project.resolve(".gainsay"));
        if (!Files.exists(folder.resolve(".gitignore"))) {
            Files.writeString(folder.resolve(".gitignore"), "*\n");
        }
        return folder;
    }
}
