package dev.gainsay.reduce.internal.change;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitEntryTest {
    @Test
    void aFileIsPlainWhereThereAreNoPosixPermissions(@TempDir Path folder) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
            GitEntry state = GitEntry.read(Files.writeString(zip.getPath("file"), "text"));
            assertThat(state.kind()).isEqualTo(GitEntry.Kind.PLAIN);
            assertThat(state.bytes()).asString().isEqualTo("text");
        }
    }
}
