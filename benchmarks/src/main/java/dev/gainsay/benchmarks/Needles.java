package dev.gainsay.benchmarks;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.gainsay.Check;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Failures that chance alone does not find. Each search has a fresh JVM and 10 s. */
public final class Needles {
    private static final int SEEDS = 5;
    private static final int SECONDS = 10;
    private static final List<String> NAMES = List.of(
            "`x == 0x5EEDC0DE`",
            "`s.startsWith(\"admin:\") && s.length() > 10`",
            "`a * 3L + 7 == b && a > 100_000`",
            "Two equal longs, not neighbours, far from 0 and the extremes");

    /** The code under test, which is all that Jazzer instruments. */
    public static final class Target {
        private static final int NEEDLE = Integer.getInteger("needle", 0);
        private static final long FAR = 1_000_000;

        private Target() {}

        public static void fuzzerTestOneInput(FuzzedDataProvider data) {
            Progress.count();
            switch (NEEDLE) {
                case 0 -> magic(data.consumeInt());
                case 1 -> prefix(data.consumeRemainingAsString());
                case 2 -> linear(data.consumeInt(), data.consumeInt());
                default -> twins(data.consumeLongs(100));
            }
        }

        static Check property() {
            Gen<Integer> ints = Gens.ints();
            Gen<String> strings = Gens.strings();
            Gen<long[]> arrays = Gens.of(long[].class);
            return Gainsay.property(trial -> {
                Progress.count();
                switch (NEEDLE) {
                    case 0 -> magic(trial.draw(ints));
                    case 1 -> prefix(trial.draw(strings));
                    case 2 -> linear(trial.draw(ints), trial.draw(ints));
                    default -> twins(trial.draw(arrays));
                }
            });
        }

        private static void magic(int x) {
            if (x == 0x5EEDC0DE) {
                Progress.fail();
            }
        }

        private static void prefix(String s) {
            if (s.startsWith("admin:") && s.length() > 10) {
                Progress.fail();
            }
        }

        private static void linear(int a, int b) {
            if (a * 3L + 7 == b && a > 100_000) {
                Progress.fail();
            }
        }

        private static void twins(long[] values) {
            for (int i = 0; i < values.length; i++) {
                long value = values[i];
                for (int j = i + 2; j < values.length; j++) {
                    if (value == values[j]
                            && Math.abs(value) > FAR
                            && value < Long.MAX_VALUE - FAR
                            && value > Long.MIN_VALUE + FAR) {
                        Progress.fail();
                    }
                }
            }
        }
    }

    /** Says when the first failure came, by the same clock for both. */
    static final class Progress {
        private static long executions;
        private static boolean failed;

        private Progress() {}

        static void count() {
            executions++;
        }

        static void fail() {
            if (!failed) {
                failed = true;
                System.out.println("found after " + executions + " at "
                        + (System.currentTimeMillis() - Long.getLong("started", 0)));
            }
            throw new IllegalStateException("needle");
        }
    }

    private Needles() {}

    public static void main(String[] seed) {
        System.out.println(Target.property()
                .guided()
                .budget(Duration.ofSeconds(SECONDS))
                .seed(Long.parseLong(seed[0]))
                .run());
    }

    static Table table() throws IOException, InterruptedException {
        Table table = new Table(
                "Needle",
                "Gainsay: found, of " + SEEDS,
                "Executions",
                "Seconds",
                "Jazzer 0.30: found",
                "Executions",
                "Seconds");
        Path scratch = Files.createDirectories(Path.of("benchmarks/target/jazzer"));
        for (int needle = 0; needle < NAMES.size(); needle++) {
            List<Forked> ours = new ArrayList<>();
            List<Forked> theirs = new ArrayList<>();
            for (int seed = 1; seed <= SEEDS; seed++) {
                ours.add(Forked.run(options(needle), Needles.class.getName(), Integer.toString(seed)));
                theirs.add(Forked.run(
                        options(needle),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + Target.class.getName(),
                        "--instrumentation_includes=" + Target.class.getName(),
                        "--reproducer_path=" + scratch,
                        "-artifact_prefix=" + scratch + "/",
                        "-use_value_profile=1",
                        "-max_total_time=" + SECONDS,
                        "-seed=" + seed));
            }
            table.row("%s | %s | %s", NAMES.get(needle), summary(ours), summary(theirs));
        }
        return table;
    }

    private static List<String> options(int needle) {
        return List.of("-Dneedle=" + needle, "-Dstarted=" + System.currentTimeMillis());
    }

    /** The medians are of the runs that found it. */
    private static String summary(List<Forked> runs) {
        List<Forked> found = runs.stream()
                .filter(run -> run.output().contains("found after"))
                .toList();
        for (Forked run : runs) {
            if (!found.contains(run) && run.seconds() < SECONDS) {
                throw new IllegalStateException("A search ended early:\n" + run.output());
            }
        }
        return found.isEmpty()
                ? "0 | | "
                : String.format(
                        Locale.ROOT,
                        "%d | %,.0f | %.1f",
                        found.size(),
                        Table.median(found.stream()
                                .map(run -> run.number("found after (\\d+)"))
                                .toList()),
                        Table.median(found.stream()
                                        .map(run -> run.number("found after \\d+ at (\\d+)"))
                                        .toList())
                                / 1000);
    }
}
