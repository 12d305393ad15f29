package dev.gainsay.project.internal.build;

import static dev.gainsay.internal.store.DataFolder.NAME;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** The {@code .gainsay} folder of a project, which hides itself from git. */
public final class ProjectDataFolder {
    private ProjectDataFolder() {}

    /** The top of the git checkout that a folder is in, or else the folder itself. */
    public static Path projectOf(Path folder) {
        Path here = folder.toAbsolutePath();
        return Stream.iterate(here, Objects::nonNull, Path::getParent)
                .filter(each -> Files.exists(each.resolve(".git")))
                .findFirst()
                .orElse(here);
    }

    public static Path in(Path project) throws IOException {
        return new dev.gainsay.internal.store.DataFolder(project.resolve(NAME)).create();
    }
}
