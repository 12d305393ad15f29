package dev.gainsay.check;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.diff.internal.Listener;
import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.Pipeline;
import dev.gainsay.diff.internal.SideBuild;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.internal.store.Disk;
import dev.gainsay.worker.internal.protocol.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Makes the asserts, {@code @SameAs} and {@code @Example} annotations of a class into one test. */
public final class Asserts {
    private static final Duration DEFAULT_BUDGET = Duration.ofSeconds(10);

    private Asserts() {}

    /** As {@link #check(Class, Duration)}, for at most ten seconds. */
    public static void check(Class<?> type) {
        check(type, DEFAULT_BUDGET);
    }

    /**
     * Checks a class and those nested in it, in guarded JVMs. It returns as soon as everything is proved.
     *
     * @throws AssertionError if a method fails, if an assert that demands a proof has none, or if one was neither run nor proved
     */
    public static void check(Class<?> type, Duration budget) {
        Report report = run(type, budget);
        List<String> lines = new ArrayList<>();
        for (MethodResult method : report.methods()) {
            for (ReplayedExample example : method.examples()) {
                Place cause = example.cause();
                lines.add(method.method().brief() + " fails"
                        + (cause == null || cause.lines().isEmpty()
                                ? ""
                                : " at " + cause.file() + ":" + cause.lines().get(0)));
                Stream.concat(example.lines().stream(), example.failure().stream())
                        .forEach(line -> lines.add("  " + line));
            }
            if (method.proof().owed() && method.examples().isEmpty()) {
                lines.add(method.method().brief() + " has an assert that demands a proof, but " + method.reason());
            }
        }
        if (report.methods().isEmpty()) {
            lines.add("Nothing in " + type.getName()
                    + " was examined: it has no assert, @SameAs or @Example that a caller can reach.");
        } else if (lines.isEmpty() && !report.completeness().isComplete()) {
            lines.add("Not all of " + type.getName() + " was examined.");
            report.completeness()
                    .gaps()
                    .forEach(gap -> lines.add("  " + gap.place().member() + ": " + gap.reason()));
        }
        if (!lines.isEmpty()) {
            throw new AssertionError(String.join("\n", lines));
        }
    }

    private static Report run(Class<?> type, Duration budget) {
        try {
            List<Path> classPath = ClassPath.around(type);
            Options options = new Options(
                    new Filter(List.of(type.getName()), List.of()),
                    budget,
                    new SplittableRandom().nextInt(1, 1_000_000),
                    1,
                    List.of(),
                    false,
                    Set.of());
            Path scratch = Files.createTempDirectory("gainsay-check");
            try {
                return Pipeline.check(
                                new SideBuild(type.getName(), classPath.subList(0, 1), classPath, Environment.CURRENT),
                                options,
                                false,
                                new Quiet())
                        .run(scratch);
            } finally {
                Disk.delete(scratch);
            }
        } catch (IOException e) {
            throw new IllegalStateException("Cannot check " + type.getName() + ": " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("The check of " + type.getName() + " was interrupted.", e);
        }
    }

    private static final class Quiet implements Listener {
        @Override
        public void say(String line) {}

        @Override
        @SuppressWarnings("SystemOut") // Surefire keeps standard error.
        public void warn(String line) {
            System.err.println("gainsay: warning: " + line);
        }

        @Override
        public void update(double done, String status) {}
    }
}
