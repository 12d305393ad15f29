package dev.gainsay.diff.internal.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.worker.internal.protocol.TestCase;
import dev.gainsay.worker.internal.protocol.TestOutcome;
import dev.gainsay.worker.internal.protocol.TestOutcome.TestEnding;
import dev.gainsay.worker.internal.protocol.TestRequest;
import dev.gainsay.worker.internal.suite.SuiteServer;
import dev.gainsay.worker.internal.suite.TestProbe;
import dev.gainsay.worker.internal.trial.Worker;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestJvmTest {
    /** Sends back the names of the main classes that were loaded. */
    public static final class LoadCounter implements TestProbe {
        private final ArrayList<String> loaded = new ArrayList<>();

        public static void main(String[] arguments) {
            Worker.serve(parent -> SuiteServer.serve(parent, setup -> new LoadCounter()));
        }

        @Override
        public byte[] rewrite(String binaryName, byte[] bytes, boolean isTest) {
            if (!isTest) {
                loaded.add(binaryName);
            }
            return bytes;
        }

        @Override
        public void before(Serializable instruction) {
            loaded.clear();
        }

        @Override
        public Serializable after() {
            return new ArrayList<>(loaded);
        }
    }

    @TempDir
    static Path folder;

    private static ChildJvms childJvms;
    private static TestJvm jvm;
    private static Map<String, TestCase> tests;

    @BeforeAll
    static void listTheTests() throws IOException {
        TestSuite suite = SampleProject.of(
                folder, "public final class Till { static int sales; public int sell() { return ++sales; } }", """
                class TillTest {
                    @Test void sellsFirst() { assertEquals(1, new Till().sell()); }
                    @Test void mocks() {
                        Till till = org.mockito.Mockito.mock(Till.class);
                        org.mockito.Mockito.when(till.sell()).thenReturn(7);
                        assertEquals(7, till.sell());
                    }
                    @Test void writes(@org.junit.jupiter.api.io.TempDir Path temp) throws Exception {
                        assertEquals("plums", Files.readString(Path.of("data.txt")));
                        Files.move(Path.of("data.txt"), temp.resolve("moved"));
                        assertTrue(java.io.File.createTempFile("sale", null).delete());
                        assertTrue(Files.exists(Path.of(getClass().getResource("TillTest.class").toURI())));
                    }
                    @Test void escapes() throws Exception { Files.writeString(Path.of("../../../escaped"), ""); }
                    @Test void sleeps() throws Exception { Thread.sleep(Long.MAX_VALUE); }
                    @Disabled @Test void disabled() {}
                    @ParameterizedTest @ValueSource(ints = {1, 2, 3}) void odd(int n) { assertEquals(1, n % 2); }
                    @Nested class Inner { @Test void nested() {} }
                }""");
        childJvms = new ChildJvms(folder);
        jvm = new TestJvm(childJvms, suite, new TestJvm.Probe(LoadCounter.class, ""), 1, folder);
        assertThat(suite.classNames()).containsExactly("shop.TillTest");
        tests = jvm.list("shop.TillTest", 60_000).parts().stream()
                .collect(Collectors.toMap(TestCase::method, test -> test));
    }

    @AfterAll
    static void end() {
        childJvms.close();
    }

    private static TestOutcome run(TestCase test, boolean fresh) throws IOException {
        return jvm.run(new TestRequest(test, 60_000, fresh, null));
    }

    private static TestOutcome run(String method) throws IOException {
        return run(tests.get(method), false);
    }

    @Test
    void runsMocksAndNestedTests() throws IOException {
        assertThat(run("mocks")).matches(TestOutcome::passed);
        assertThat(run("nested")).matches(TestOutcome::passed);
        assertThat(tests.get("nested").name()).isEqualTo("shop.TillTest$Inner#nested");
        assertThat(run("disabled").status()).isEqualTo(TestEnding.SKIPPED);
    }

    @Test
    void loadsTheProjectAnewThroughTheProbe() throws IOException {
        assertThat(run(tests.get("sellsFirst"), true).fromProbe()).isEqualTo(List.of("shop.Till"));
        assertThat(run("sellsFirst").reason()).contains("expected: <1> but was: <2>");
        assertThat(run(tests.get("sellsFirst"), true)).matches(TestOutcome::passed);
    }

    @Test
    void tellsInvocationsApart() throws IOException {
        TestOutcome outcome = run("odd");
        assertThat(outcome.failed().name()).isEqualTo("shop.TillTest#odd[2]");
        assertThat(outcome.parts()).hasSize(2);
        assertThat(run(outcome.parts().get(1), false)).matches(TestOutcome::passed);
    }

    @Test
    void letsTestsChangeOnlyTheirCopyOfTheFiles() throws IOException {
        assertThat(run("escapes").denied()).startsWith("writing");
        assertThat(folder.resolve("escaped")).doesNotExist();
        assertThat(run("writes")).matches(TestOutcome::passed);
        assertThat(run("writes").status()).isEqualTo(TestEnding.FAILED);
        jvm.close();
        assertThat(run("writes")).matches(TestOutcome::passed);
    }

    @Test
    void endsATestThatStalls() throws IOException {
        assertThat(jvm.run(new TestRequest(tests.get("sleeps"), 100, false, null))
                        .status())
                .isEqualTo(TestEnding.TIMED_OUT);
        assertThat(run("nested")).matches(TestOutcome::passed);
    }
}
