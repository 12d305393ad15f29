package dev.gainsay.benchmarks;

import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Property;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * What the first property adds to a Jupiter run in a fresh JVM. It counts the processor time of the threads that the run
 * waits for, which other work on the machine changes far less than it does the time on the clock.
 */
public final class Startup {
    private static final int RUNS = 9;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final Thread MAIN = Thread.currentThread();
    private static volatile long searchNanos;

    static class Plain {
        @Test
        void adds() {
            Assertions.assertEquals(3, Integer.sum(1, 2));
            noteTime();
        }
    }

    static class Ints {
        @Property
        void commutes(@ForAll int a, @ForAll int b) {
            Assertions.assertEquals(a + b, b + a);
            noteTime();
        }
    }

    record Order(String customer, List<Integer> amounts, DayOfWeek day) {}

    static class Records {
        @Property
        void hasADay(@ForAll Order order) {
            Assertions.assertNotNull(order.day());
            noteTime();
        }
    }

    private Startup() {}

    /** A search has a thread of its own, whose time cannot be read once it has ended. */
    private static void noteTime() {
        searchNanos = Thread.currentThread().equals(MAIN) ? 0 : THREADS.getCurrentThreadCpuTime();
    }

    public static void main(String[] testClass) {
        long start = THREADS.getCurrentThreadCpuTime();
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(testClass[0]))
                                .build(),
                        listener);
        long millis = (THREADS.getCurrentThreadCpuTime() - start + searchNanos) / 1_000_000;
        System.out.println(listener.getSummary().getTestsSucceededCount() == 1 ? "passed in " + millis : "failed");
    }

    static Table table() throws IOException, InterruptedException {
        List<Class<?>> tests = List.of(Plain.class, Ints.class, Records.class);
        List<List<Double>> times = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (int run = 0; run < RUNS * tests.size(); run++) {
            int test = run % tests.size();
            times.get(test)
                    .add(Forked.run(
                                    List.of(),
                                    Startup.class.getName(),
                                    tests.get(test).getName())
                            .number("passed in (\\d+)"));
        }
        Table table = new Table("The one test", "Jupiter's run", "Added");
        List<String> names = List.of(
                "An ordinary test",
                "A property of two ints",
                "A property of a record with a string, a list and an enum");
        for (int test = 0; test < tests.size(); test++) {
            double median = Table.median(times.get(test));
            table.row("%s | %.0f ms | %.0f ms", names.get(test), median, median - Table.median(times.get(0)));
        }
        return table;
    }
}
