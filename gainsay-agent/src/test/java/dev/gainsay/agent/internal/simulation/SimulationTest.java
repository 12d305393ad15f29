package dev.gainsay.agent.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.agent.internal.guard.GuardedRun;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulationTest {
    @TempDir
    Path scratch;

    @Test
    void noWayToAFileSeesOrTouchesARealOne(@TempDir Path temporary) throws Exception {
        Path folder = Files.createDirectories(temporary.toRealPath().resolve("my files"));
        Path canary = Files.writeString(folder.resolve("canary.txt"), FileWays.SECRET);
        Files.setLastModifiedTime(canary, FileTime.fromMillis(FileWays.MODIFIED));
        Map<String, Object> before = Files.readAttributes(canary, "*");
        FileTime folderBefore = Files.getLastModifiedTime(folder);

        List<String> lines = GuardedRun.lines(scratch, FileWays.class, canary.toString());

        assertThat(lines)
                .hasSize(FileWays.WAYS.size())
                .filteredOn(line -> !line.endsWith(" private"))
                .isEmpty();
        assertThat(Files.readAttributes(canary, "*")).isEqualTo(before);
        assertThat(Files.getLastModifiedTime(folder)).isEqualTo(folderBefore);
        assertThat(folder.toFile().list()).containsExactly("canary.txt");
        assertThat(canary).hasContent(FileWays.SECRET);
    }

    @Test
    void behavesAsTheRealSurroundingsWouldWithoutTakingTheirTime() throws Exception {
        assertThat(GuardedRun.lines(scratch, SimulatedCases.class))
                .containsExactly(
                        "both file APIs: hi [a.txt, b] changed [made=FILE, old.txt=ABSENT] then false",
                        "messages: absent.txt / absent.txt",
                        "dots: " + (File.separatorChar != '/') + " true a",
                        "temporary names: true",
                        "file times: 0 5000",
                        "too much: LIMIT",
                        "too many: LIMIT",
                        "clocks: [1700000000000]",
                        "sleep: 86400000",
                        "waiting loop: true",
                        "timeout: 30000",
                        "slow task: late done 60000",
                        "scheduled: 2 7000",
                        "join and wait: 9000",
                        "handed over: true",
                        "pools end: true",
                        "random: repeats true, varies true, seeded true",
                        "settings: eu null 7 [REGION, OTHER] [app.size] then null",
                        "set order: true");
    }
}
