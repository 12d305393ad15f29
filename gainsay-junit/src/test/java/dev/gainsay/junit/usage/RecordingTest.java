package dev.gainsay.junit.usage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Property;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Coverage and the cache on each Jupiter that is supported. They watch the whole JVM, so they get one of their own. */
class RecordingTest {
    static class Sample {
        @Test
        void example() {}

        @Property
        void property(@ForAll boolean any) {}
    }

    public static void main(String[] arguments) {
        Launched launched = Launched.run(
                Sample.class, "gainsay.store", arguments[0], "gainsay.cache", "true", "gainsay.coverage", "true");
        System.out.println("Ran " + launched.results().size() + ". " + launched.printed());
    }

    @Test
    void aSecondRunIsCached(@TempDir Path store) throws IOException {
        assertThat(run(store)).contains("Ran 2. ").doesNotContain("gainsay: warning");
        assertThat(store.resolve("coverage")).isNotEmptyDirectory();
        assertThat(run(store)).contains("Ran 0. ", "gainsay: 2 tests were cached");
    }

    private static String run(Path store) throws IOException {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        RecordingTest.class.getName(),
                        store.toString())
                .redirectErrorStream(true)
                .start();
        return new String(jvm.getInputStream().readAllBytes(), UTF_8);
    }
}
