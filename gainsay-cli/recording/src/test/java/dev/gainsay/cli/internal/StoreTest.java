package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever befalls the store, the stored failure stays, and no test that fails is taken to pass. */
class StoreTest {
    private static final String[] ON = {CacheTest.ON, "gainsay.coverage=true"};
    private static final int TESTS = 150;

    private Project project;
    private List<Path> failures;
    private String failure;

    @BeforeEach
    void storeAFailure(@TempDir Path folder) throws IOException {
        project = new Project(folder)
                .write(
                        "class Rate { static int of() { return 1; } }",
                        "class SmallTest { @Property void small(@ForAll int n) { assertTrue(n < 77); } }",
                        IntStream.range(0, TESTS)
                                .mapToObj(i -> "@Test void rate" + i + "() { assertEquals(1, Rate.of()); }")
                                .collect(Collectors.joining(" ", "class RateTest {", "}")));
        assertThat(project.test(ON).with("failed")).containsExactly("small");
        failures = project.stored("failures");
        failure = Files.readString(failures.get(0));
        assertThat(failure).contains("n = 77");
    }

    @AfterEach
    void theFailureIsStillThere() throws IOException {
        assertThat(Files.readString(failures.get(0))).isEqualTo(failure);
    }

    private void assertThatABreakShows(Jvm jvm) throws IOException {
        project.edit("Rate", "return 1", "return 2");
        assertThat(jvm.run(project, ON).with("failed")).hasSize(TESTS + 1);
    }

    @Test
    void aKillDuringTheWrites() throws IOException {
        project.gainsay("cache", "clear").ok();
        assertThat(project.stored("cache")).isEmpty();
        Jvm doomed = new Jvm(Map.of(), List.of());
        doomed.start(project, ".*", ON);
        File entries = project.folder().resolve(".gainsay/cache").toFile();
        while (entries.list().length == 0) {
            LockSupport.parkNanos(100_000);
        }
        doomed.kill();
        Jvm.Results after = project.test(ON);
        assertThat(after.with("failed")).containsExactly("small");
        assertThat(after.said()).doesNotContain("Ignoring");
        assertThatABreakShows(Jvm.shared());
    }

    /** A limit on the size of files makes each write fail part of the way through. */
    @Test
    void aFullDisk() throws IOException, InterruptedException {
        try (Jvm cramped = new Jvm(Map.of(), List.of())) {
            cramped.run(project, ON);
            assertThat(new ProcessBuilder("prlimit", "--pid", Long.toString(cramped.pid()), "--fsize=20")
                            .start()
                            .waitFor())
                    .isZero();
            project.edit("Rate", "{ return", "{ int unused = 0; return");
            Jvm.Results results = cramped.run(project, ON);
            assertThat(results.with("passed")).hasSize(TESTS);
            assertThat(results.said()).contains("Cannot write to");
            assertThatABreakShows(cramped);
        }
        assertThat(project.test(ON).said()).doesNotContain("Ignoring");
    }

    @Test
    void aReadOnlyFolder() throws IOException {
        List<File> folders;
        try (Stream<Path> all = Files.walk(project.folder().resolve(".gainsay"))) {
            folders = all.map(Path::toFile).filter(File::isDirectory).toList();
        }
        folders.forEach(File::setReadOnly);
        // Root writes anywhere until it gives that right up.
        List<String> bound = folders.get(0).canWrite() ? List.of("setpriv", "--bounding-set=-dac_override") : List.of();
        try (Jvm jvm = new Jvm(Map.of(), bound)) {
            Jvm.Results results = jvm.run(project, ON);
            assertThat(results.with("passed")).hasSize(TESTS);
            assertThat(results.said()).contains("Cannot write to");
            assertThatABreakShows(jvm);
        } finally {
            folders.forEach(folder -> folder.setWritable(true));
        }
    }

    @Test
    void filesCutShort() throws IOException {
        Random random = new Random(1);
        for (Path file : Stream.of("cache", "coverage")
                .flatMap(kind -> project.stored(kind).stream())
                .toList()) {
            byte[] bytes = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(bytes, random.nextInt(bytes.length)));
        }
        assertThat(project.gainsay("covers", "Rate.java:1").err()).contains("is damaged");
        Jvm.Results results = project.test(ON);
        assertThat(results.with("passed")).hasSize(TESTS);
        assertThat(results.said()).contains("Ignoring", "is damaged");
        assertThatABreakShows(Jvm.shared());
    }

    @Test
    void twoBuildsAtOnce() throws IOException {
        try (Jvm other = new Jvm(Map.of(), List.of())) {
            other.run(project, ON);
            for (int rate = 2; rate >= 1; rate--) {
                project.edit("Rate", "return " + (3 - rate), "return " + rate);
                other.start(project, ".*", ON);
                for (Jvm.Results results : List.of(project.test(ON), other.await())) {
                    assertThat(results.with("failed")).hasSize(rate == 1 ? 1 : TESTS + 1);
                    assertThat(results.said()).doesNotContain("gainsay: warning");
                }
            }
        }
        assertThat(project.test(ON).with("cached")).hasSize(TESTS);
    }

    @Test
    void aStoreOverItsLimit() throws IOException {
        assertThat(project.test(CacheTest.ON, "gainsay.store.limit=0").said()).contains("raise gainsay.store.limit");
        assertThat(project.stored("cache")).isEmpty();
        assertThat(project.stored("coverage")).isEmpty();
    }
}
