package dev.gainsay.diff.internal.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.EditedClasses;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.select.Selection;
import dev.gainsay.worker.internal.protocol.Assignment;
import dev.gainsay.worker.internal.protocol.AssignmentResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The clock moves only by the time that assignments are given, so no test waits. */
class WorkQueueTest {
    private static final AssignmentResult NOTHING_NEW =
            new AssignmentResult(10, Map.of(), Map.of(), new BitSet(), 0, false, Set.of(), null, false, List.of());

    private static Codebase old;
    private static Codebase next;
    private static Selection selection;

    private long nanos;

    @BeforeAll
    static void select(@TempDir Path folder) throws IOException {
        EditedClasses.of(folder, """
                public class Till {
                    public static int near(int n) { return n + «1¦2»; }
                    public static int far(int n) { return middle(n); }
                    private static int middle(int n) { return near(n); }
                    public static int other(int n) { return n * «3¦4»; }
                }""");
        Nests nests = new Nests();
        old = open(folder.resolve("old"), nests);
        next = open(folder.resolve("new"), nests);
        selection = new Selection(old, next, new Filter(List.of(), List.of()), false);
    }

    private static Codebase open(Path classes, Nests nests) throws IOException {
        return new Codebase(
                List.of(classes),
                Stream.of(classes, Path.of(classes + "-library"))
                        .filter(Files::exists)
                        .toList(),
                nests,
                Runtime.version().feature());
    }

    @AfterAll
    static void close() throws IOException {
        old.close();
        next.close();
    }

    private WorkQueue queue(Duration budget) {
        return new WorkQueue(
                selection,
                selection.targets(),
                1,
                new WorkQueue.Limits(budget, budget.toNanos(), Long.MAX_VALUE),
                () -> nanos);
    }

    /** By method, the milliseconds that it was given. A worker that gives null has died. */
    private Map<String, Long> work(WorkQueue queue, Function<String, AssignmentResult> worker)
            throws InterruptedException {
        Map<String, Long> given = new HashMap<>();
        var knowledge = new WorkQueue.WorkerKnowledge(0, 0);
        for (Assignment each = queue.next(knowledge); each != null; each = queue.next(knowledge)) {
            String name = each.target().name().name();
            nanos += TimeUnit.MILLISECONDS.toNanos(each.millis());
            given.merge(name, each.millis(), Long::sum);
            queue.finished(each, worker.apply(name), each.millis());
        }
        return given;
    }

    @Test
    void spendsTheBudgetAndNoMoreMostlyNearTheChanges() throws InterruptedException {
        Map<String, Long> given = work(queue(Duration.ofSeconds(60)), any -> NOTHING_NEW);

        assertThat(Duration.ofNanos(nanos)).isEqualTo(Duration.ofSeconds(60));
        assertThat(given.get("far")).isPositive().isLessThan(given.get("near") / 2);
        assertThat(given.get("other")).isBetween(given.get("near") * 9 / 10, given.get("near") * 11 / 10);
    }

    @Test
    void aBumpedDependencyLeavesTheProjectsOwnChangeMostOfTheTime(@TempDir Path folder) throws Exception {
        String steps = IntStream.range(0, 40)
                .mapToObj(i -> "public static int step" + i + "(int n) { return n + «1¦2»; }")
                .collect(Collectors.joining());
        String callers = IntStream.range(0, 40)
                .mapToObj(i -> "public static int use" + i + "(int n) { return lib.Steps.step" + i + "(n); }")
                .collect(Collectors.joining());
        EditedClasses.of(
                        folder,
                        "package lib; public class Steps { " + steps + " }",
                        "public class Uses { " + callers + " }",
                        """
                public class Own {
                    public static int run(int n) { return lib.Steps.step0(n) + middle(n); }
                    private static int middle(int n) { return edited(n); }
                    private static int edited(int n) { return n * «3¦4»; }
                }""")
                .library("lib");
        Nests nests = new Nests();
        try (Codebase before = open(folder.resolve("old"), nests);
                Codebase after = open(folder.resolve("new"), nests)) {
            Selection both = new Selection(before, after, Filter.ALL, false);
            Duration budget = Duration.ofSeconds(60);
            var limits = new WorkQueue.Limits(budget, budget.toNanos(), Long.MAX_VALUE);
            Map<String, Long> given =
                    work(new WorkQueue(both, both.targets(), 1, limits, () -> nanos), any -> NOTHING_NEW);

            assertThat(given).hasSize(41);
            assertThat(given.get("run")).isGreaterThan(budget.toMillis() / 2);
        }
    }

    @Test
    void shortensFirstTurnsSoThatEveryChangedMethodGetsOne() throws InterruptedException {
        assertThat(work(queue(Duration.ofMillis(20)), any -> NOTHING_NEW)).containsKeys("near", "other");
    }

    @Test
    void givesUpOnAMethodThatKeepsEndingItsWorker() throws InterruptedException {
        WorkQueue queue = queue(Duration.ofSeconds(60));

        assertThat(work(queue, name -> name.equals("other") ? null : NOTHING_NEW)
                        .get("other"))
                .isLessThan(500);
        assertThat(queue.results())
                .filteredOn(result -> result.verdict() == Verdict.SKIPPED)
                .extracting(MethodResult::reason)
                .containsExactly("it stalls or ends the JVM that runs it");
    }

    @Test
    void saysOfAMethodThatNeverHadItsTurnThatTheBudgetRanOut() throws InterruptedException {
        WorkQueue queue = queue(Duration.ofMillis(2));
        work(queue, any -> NOTHING_NEW);

        assertThat(queue.results())
                .filteredOn(result -> result.verdict() == Verdict.SKIPPED)
                .hasSize(2)
                .allSatisfy(result -> assertThat(result.reason()).startsWith("the budget ran out before its turn"));
    }
}
