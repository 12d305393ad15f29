package dev.gainsay.benchmarks;

import dev.gainsay.Status;
import dev.gainsay.Task;
import dev.gainsay.internal.schedule.Schedules;
import dev.gainsay.internal.search.Finding;
import dev.gainsay.internal.search.PhasedSearch;
import dev.gainsay.internal.search.Settings;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.InternalAccess;
import dev.gainsay.internal.trial.Subject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jetbrains.lincheck.Lincheck;

/** How surely each race is found, and how long the report takes beside Lincheck's. */
public final class Races {
    private static final int SEEDS = 20;
    private static final int REPLAYS = 100;

    private Races() {}

    static long found(Race race, int seeds) {
        return IntStream.range(0, seeds)
                .filter(seed -> race.property(false).seed(seed).run().status() == Status.FAILED)
                .count();
    }

    /** How often the shrunk tape makes the threads take the very same steps, and fail. */
    static long replayed(Race race, int times) {
        Settings settings = new Settings();
        settings.seed = 0L;
        Subject subject = InternalAccess.of(race.property(false), Subject.class);
        Finding finding = new PhasedSearch(settings, subject)
                .run(List.of(), (choices, draws) -> {})
                .failures()
                .get(0);
        return IntStream.range(0, times)
                .filter(any -> {
                    Attempt attempt = new Attempt(subject, new Schedules(any, 1));
                    Tape tape = new Tape();
                    tape.replay(Objects.requireNonNull(finding.choices()));
                    return attempt.tell(tape, null, new ArrayList<>()) instanceof Outcome.Failed
                            && attempt.schedules().table().equals(finding.threads());
                })
                .count();
    }

    /** Times a tool's report of one race twice: as the JVM's first, and once more. */
    public static void main(String[] arguments) {
        Race race = Race.valueOf(arguments[1]);
        for (String which : List.of("first", "next")) {
            long start = System.nanoTime();
            try {
                if (arguments[0].equals("gainsay")) {
                    race.property(false).check();
                } else {
                    Lincheck.runConcurrentTest(() -> race.run(Races::onThreads, false));
                }
                System.out.println(which + " -1");
            } catch (AssertionError report) {
                Objects.requireNonNull(report.getMessage());
                System.out.println(which + " " + (System.nanoTime() - start) / 1_000_000);
            }
        }
        System.exit(0);
    }

    private static void onThreads(Task... tasks) {
        Thread[] threads = new Thread[tasks.length];
        RuntimeException[] failures = new RuntimeException[tasks.length];
        for (int i = 0; i < tasks.length; i++) {
            int index = i;
            threads[i] = new Thread(() -> {
                try {
                    tasks[index].run();
                } catch (Exception | AssertionError thrown) {
                    failures[index] = new IllegalStateException(thrown);
                } catch (Throwable unwinding) {
                    throw (Error) unwinding;
                }
            });
            threads[i].start();
        }
        for (int i = 0; i < tasks.length; i++) {
            try {
                threads[i].join();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
        for (RuntimeException failure : failures) {
            if (failure != null) {
                throw failure;
            }
        }
    }

    /** The milliseconds of the first report and of the next. They are negative if it found nothing. */
    private static double[] time(String tool, Race race) throws IOException, InterruptedException {
        Forked run = Forked.run(List.of(), Races.class.getName(), tool, race.name());
        return new double[] {run.number("first (-?\\d+)"), run.number("next (-?\\d+)")};
    }

    static Table table() throws IOException, InterruptedException {
        Table table = new Table(
                "Bug",
                "Seeds of " + SEEDS,
                "Replays of " + REPLAYS,
                "Corrected",
                "First report",
                "Lincheck's",
                "Next report",
                "Lincheck's");
        List<double[]> both = new ArrayList<>();
        for (Race race : Race.values()) {
            double[] ours = time("gainsay", race);
            double[] theirs = time("lincheck", race);
            double[] times = {ours[0], theirs[0], ours[1], theirs[1]};
            if (theirs[0] >= 0) {
                both.add(times);
            }
            table.row(
                    "%s | %d | %d | %s | %s",
                    race.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                    found(race, SEEDS),
                    replayed(race, REPLAYS),
                    race.property(true).seed(0).run().status() == Status.PASSED ? "passes" : "fails",
                    cells(times));
        }
        table.row(
                "median, where both find it | | | | %s",
                cells(IntStream.range(0, 4)
                        .mapToDouble(column -> Table.median(
                                both.stream().map(times -> times[column]).toList()))
                        .toArray()));
        return table;
    }

    private static String cells(double[] millis) {
        List<String> cells = new ArrayList<>();
        for (double each : millis) {
            cells.add(each < 0 ? "missed" : String.format(Locale.ROOT, "%,.0f ms", each));
        }
        return String.join(" | ", cells);
    }
}
