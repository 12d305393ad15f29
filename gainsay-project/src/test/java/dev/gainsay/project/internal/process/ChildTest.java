package dev.gainsay.project.internal.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildTest {
    @Test
    void deletingAScratchFolderFollowsNoLink(@TempDir Path temp) throws IOException {
        Path kept = Files.writeString(temp.resolve("kept"), "kept");
        Path folder;
        try (Scratch scratch = Scratch.create()) {
            folder = scratch.path();
            Files.createSymbolicLink(folder.resolve("link"), temp);
        }
        assertThat(folder).doesNotExist();
        assertThat(kept).hasContent("kept");
    }

    @Test
    void findsAProgramByTheNamesThatWindowsRuns(@TempDir Path bin) throws IOException {
        for (String name : List.of("mvn", "mvn.cmd", "git.exe")) {
            Files.createFile(bin.resolve(name)).toFile().setExecutable(true);
        }
        assertThat(Child.programIn("\"" + bin + "\"", "mvn", true)).contains(bin.resolve("mvn.cmd"));
        assertThat(Child.programIn(bin.toString(), "git", true)).contains(bin.resolve("git.exe"));
        assertThat(Child.programIn(bin.toString(), "mvn", false)).contains(bin.resolve("mvn"));
    }
}
