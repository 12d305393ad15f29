package dev.gainsay.cli.internal;

import dev.gainsay.internal.delete.Minimality;
import dev.gainsay.reduce.internal.ReductionListener;
import dev.gainsay.reduce.internal.ReductionSummary;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CancellationException;

/** What {@code gainsay reduce} says while it runs, when it ends, and when it is interrupted. */
final class ReduceReport implements ReductionListener, AutoCloseable {
    private final Terminal terminal;
    private final ProgressLine progress;
    private final String measure;
    private final boolean trace;
    private final Thread onInterrupt = new Thread(this::interrupted);
    private volatile String savedIn = "";

    /** @param measure what sizes count, in the singular */
    ReduceReport(Terminal terminal, String measure, boolean trace) {
        this.terminal = terminal;
        this.progress = terminal.progress();
        this.measure = measure;
        this.trace = trace;
        Runtime.getRuntime().addShutdownHook(onInterrupt);
    }

    @Override
    public void began(String failure, Path output) {
        savedIn = shown(output);
        progress.say("Keeping this failure: " + failure);
    }

    @Override
    public void answered(Attempt attempt) {
        if (trace) {
            String answer = attempt.answer().name().toLowerCase(Locale.ROOT).replace('_', ' ');
            progress.say(attempt.pass() + ": " + count(attempt.size(), measure) + ", " + answer);
        }
        progress.update(count(attempt.best(), measure) + ", " + count(attempt.runs(), "run") + ", "
                + time(attempt.elapsed()) + " (" + attempt.pass() + ")");
    }

    void print(ReductionSummary summary, int wantedDepth, PrintWriter out) {
        progress.close();
        out.println((summary.after() < summary.before()
                        ? "Reduced " + count(summary.before(), measure) + " to "
                                + String.format(Locale.ROOT, "%,d", summary.after())
                        : "Could remove none of " + count(summary.before(), measure))
                + " in " + count(summary.runs(), "run") + " and " + time(summary.elapsed()) + ": "
                + shown(summary.output()));
        out.println(claim(summary.minimality(), summary.unit(), wantedDepth));
        if (summary.unclear() > 0) {
            out.println("For " + count(summary.unclear(), "candidate")
                    + " the command could not tell: it failed in another way, timed out or exited with 125.");
        }
        if (summary.after() == 0) {
            out.println(
                    "Even an empty file fails this way: check that the command reads the candidate, or narrow the failure with --match.");
        }
        if (!summary.failedAgain()) {
            out.println(
                    "The result did not fail when it was run once more, so the failure comes only sometimes: raise --repeat.");
        }
    }

    private static String claim(Minimality minimality, String unit, int wantedDepth) {
        return switch (minimality.kind()) {
            case NONE -> "Stopped by the budget: a smaller result may exist.";
            case LOCAL ->
                local(minimality.depth(), unit)
                        + (minimality.depth() == wantedDepth
                                ? ""
                                : " The budget, or the number of subsets, allowed no stronger claim.");
            case OF_RESULT ->
                "No smaller selection of the result's " + unit
                        + "s still fails. Those of the original were too many to try.";
            case GLOBAL -> "The global minimum: no selection of fewer " + unit + "s from the original fails.";
        };
    }

    private static String local(int depth, String unit) {
        if (unit.equals("node")) {
            return "1-minimal by nodes: no deletion of one that leaves good syntax still fails.";
        }
        return depth + "-minimal: no removal of " + (depth == 1 ? "one " + unit : "1 to " + depth + " " + unit + "s")
                + " still fails.";
    }

    private static String count(int number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    private static String time(Duration time) {
        return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
    }

    private String shown(Path path) {
        Path here = terminal.workingDirectory().toAbsolutePath();
        return (path.startsWith(here) ? here.relativize(path) : path).toString();
    }

    private void interrupted() {
        progress.close();
        if (!savedIn.isEmpty()) {
            progress.say("Interrupted. The best result so far is in " + savedIn);
        }
    }

    @Override
    public void close() {
        progress.close();
        try {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
        } catch (IllegalStateException exiting) {
            // The hook is running, and what the interruption broke on its way is not worth a message.
            throw new CancellationException("Interrupted");
        }
    }
}
