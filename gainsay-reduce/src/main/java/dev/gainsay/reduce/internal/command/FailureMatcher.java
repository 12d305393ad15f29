package dev.gainsay.reduce.internal.command;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.delete.Answer;
import dev.gainsay.internal.delete.OutOfTime;
import dev.gainsay.project.internal.process.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Learns how the command fails on the original, then answers whether it fails so on a candidate. */
public final class FailureMatcher<C> {
    private static final int CHECKS = 3;
    private static final Duration SLOW = Duration.ofSeconds(5);
    private static final Duration PATIENCE_FOR_A_FILE = Duration.ofMinutes(5);
    private static final Duration PATIENCE_FOR_A_PROJECT = Duration.ofHours(1);
    private static final Duration DEFAULT_HANG = Duration.ofSeconds(10);
    private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(5);
    private static final int TIMEOUT_FACTOR = 10;

    private final CandidateSource<C> subject;
    private final Expectation expectation;
    private final Optional<Duration> timeout;
    private final int repeat;
    private final Duration budget;
    private final ErrorKind kinds;
    private final long start = System.nanoTime();
    private final AtomicInteger runs = new AtomicInteger();
    private Duration limit;
    private @Nullable ExpectedFailure failure;

    /** @param repeat a candidate fails if any of so many runs does */
    public FailureMatcher(
            CandidateSource<C> subject,
            Expectation expectation,
            Optional<Duration> timeout,
            int repeat,
            Duration budget) {
        this.subject = subject;
        this.expectation = expectation;
        this.timeout = timeout;
        this.repeat = repeat;
        this.budget = budget;
        this.kinds = new ErrorKind(subject.name(), subject.isProject());
        Duration patience = subject.isProject() ? PATIENCE_FOR_A_PROJECT : PATIENCE_FOR_A_FILE;
        this.limit = timeout.orElse(expectation.hangs() ? DEFAULT_HANG : patience);
    }

    public int runs() {
        return runs.get();
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    /**
     * Runs the original a few times, and describes its failure.
     *
     * @throws BadInput if it does not fail, or fails only sometimes and runs are not to be repeated
     */
    public String learn(C original) {
        List<CommandResult> outcomes = new ArrayList<>();
        try {
            while (needsAnotherLook(outcomes)) {
                outcomes.add(run(original));
            }
        } catch (OutOfTime e) {
            throw new BadInput(
                    "The budget ran out while the command was still being tried on " + subject.name()
                            + ": raise --budget.",
                    e);
        }
        CommandResult first = outcomes.stream()
                .filter(this::showsFailure)
                .findFirst()
                .orElseThrow(() -> doesNotFail(outcomes.get(0)));
        var learnt = new ExpectedFailure(expectation, kinds, first, subject.isProject());
        List<CommandResult> others = outcomes.stream()
                .filter(outcome -> learnt.judge(outcome) != Answer.FAILS)
                .toList();
        if (repeat == 1 && !others.isEmpty()) {
            throw new BadInput(
                    "The command fails only sometimes on " + subject.name() + " (" + (outcomes.size() - others.size())
                            + " of " + outcomes.size() + " runs gave " + learnt.describe() + ", another "
                            + ExpectedFailure.describe(others.get(0), kinds)
                            + "): add --repeat 10, or say what stays the same with --exit or --match.");
        }
        if (timeout.isEmpty() && !expectation.hangs()) {
            Duration slowest = outcomes.stream()
                    .map(CommandResult::took)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            limit = SHORTEST_TIMEOUT.plus(slowest.multipliedBy(TIMEOUT_FACTOR));
        }
        failure = learnt;
        return learnt.describe();
    }

    private boolean needsAnotherLook(List<CommandResult> outcomes) {
        if (outcomes.isEmpty()) {
            return true;
        }
        if (repeat > 1) {
            return outcomes.size() < Math.max(repeat, CHECKS)
                    && outcomes.stream().noneMatch(this::showsFailure);
        }
        CommandResult first = outcomes.get(0);
        boolean isSlow = first.took().compareTo(SLOW) > 0;
        return !(first.timedOut() && !expectation.hangs()) && outcomes.size() < (isSlow ? CHECKS - 1 : CHECKS);
    }

    private boolean showsFailure(CommandResult outcome) {
        return ExpectedFailure.isShownBy(outcome, expectation);
    }

    private BadInput doesNotFail(CommandResult outcome) {
        String cure;
        if (outcome.timedOut() && !expectation.hangs()) {
            cure = "raise --timeout, or add --hangs if that is the failure";
        } else if (outcome.exited(CommandResult.CANNOT_TELL)) {
            cure = "125 means \"cannot tell\", so add --exit 125 if that is the failure";
        } else if (expectation.isLearnt()) {
            cure =
                    "say what is wrong with --match or --exit, add --script if 0 means interesting, or --repeat if it is rare";
        } else {
            cure = "check what you asked for by running the command yourself";
        }
        return new BadInput("The command does not fail " + (expectation.isLearnt() ? "" : "as described ") + "on "
                + subject.name() + " (it gives " + ExpectedFailure.describe(outcome, kinds) + "): " + cure + ".");
    }

    /** May be called from several threads, once the failure is learnt. */
    public Answer judge(C candidate) {
        Answer answer = Answer.CANNOT_TELL;
        for (int i = 0; i < repeat; i++) {
            Answer once = Objects.requireNonNull(failure).judge(run(candidate));
            if (once == Answer.FAILS) {
                return once;
            }
            answer = once == Answer.PASSES ? once : answer;
        }
        return answer;
    }

    private CommandResult run(C candidate) {
        try (Scratch scratch = Scratch.create()) {
            Path folder = Files.createDirectory(scratch.path().resolve("candidate"));
            CommandLineRun command = subject.stage(candidate, folder);
            Duration left = budget.minus(elapsed());
            if (left.isNegative()) {
                throw new OutOfTime();
            }
            boolean isCutShort = left.compareTo(limit) < 0;
            runs.incrementAndGet();
            CommandResult outcome = command.run(scratch.path(), isCutShort ? left : limit);
            if (isCutShort && outcome.timedOut()) {
                throw new OutOfTime();
            }
            // The folder's name differs from run to run, and must not make two errors differ.
            String prefix = folder + File.separator;
            return new CommandResult(
                    outcome.exit(),
                    outcome.out().replace(prefix, ""),
                    outcome.err().replace(prefix, ""),
                    outcome.took());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
