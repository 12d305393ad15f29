package dev.gainsay.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskTest {
    @TempDir
    Path folder;

    @Test
    void replacesAFileThatAnotherIsReading() throws Exception {
        Path file = Files.writeString(folder.resolve("stored"), "old");
        FutureTask<Path> replacing = new FutureTask<>(() -> {
            Disk.replace(file, draft -> Files.writeString(draft, "new"));
            return file;
        });
        Thread writer = new Thread(replacing);
        try (InputStream reader = new FileInputStream(file.toFile())) {
            writer.start();
            while (writer.isAlive() && writer.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
            assertThat(reader).hasContent("old");
        }
        assertThat(replacing.get()).hasContent("new");
        assertThat(folder.toFile().list()).containsExactly("stored");
    }

    @Test
    void deletesWhatIsReadOnly() throws IOException {
        Path objects = Files.createDirectories(folder.resolve("copy/objects"));
        Files.writeString(objects.resolve("pack"), "").toFile().setReadOnly();
        objects.toFile().setReadOnly();

        Disk.delete(folder.resolve("copy"));

        assertThat(folder).isEmptyDirectory();
    }
}
