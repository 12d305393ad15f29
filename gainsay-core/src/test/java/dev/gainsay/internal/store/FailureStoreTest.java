package dev.gainsay.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FailureStoreTest {
    private static FailureStore store(Path folder, Consumer<String> warn) {
        return new FailureStore(new DataFolder(folder), "Test.property", "identity", warn);
    }

    /** Stores failures that start with its own number until it is killed, and dies of any warning. */
    static final class Writer {
        public static void main(String[] arguments) {
            FailureStore store = store(Path.of(arguments[0]), warning -> {
                throw new IllegalStateException(warning);
            });
            for (long i = 0; i < 1_000_000; i++) {
                store.save(new StoredFailure(
                        StoredFailure.LATEST,
                        Choices.of(
                                List.of(Kind.INTEGER, Kind.INTEGER), new long[] {Long.parseLong(arguments[1]), i % 40}),
                        Collections.nCopies(2000, "a line that takes time to write")));
            }
        }
    }

    private static Process writer(Path folder, int number) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Writer.class.getName(),
                        folder.toString(),
                        Integer.toString(number))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    @Test
    @Timeout(120)
    void runsThatWriteInParallelAndAreKilledLeaveOnlyWholeFiles(@TempDir Path folder) throws Exception {
        List<String> warnings = new ArrayList<>();
        List<Process> writers = List.of(writer(folder, 1), writer(folder, 2));
        try {
            Set<Choices> seen = new HashSet<>();
            while (seen.size() < 60) {
                assertThat(writers).allMatch(Process::isAlive);
                store(folder, warnings::add).load().forEach(failure -> seen.add(failure.choices()));
            }
        } finally {
            writers.forEach(writer -> writer.destroyForcibly().onExit().join());
        }
        assertThat(store(folder, warnings::add).load()).hasSizeBetween(1, 18);
        assertThat(warnings).isEmpty();
    }
}
