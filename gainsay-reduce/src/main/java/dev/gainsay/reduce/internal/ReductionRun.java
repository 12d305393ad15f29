package dev.gainsay.reduce.internal;

import dev.gainsay.internal.delete.Answer;
import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.internal.delete.Minimality;
import dev.gainsay.internal.delete.OutOfTime;
import dev.gainsay.reduce.internal.command.CandidateSource;
import dev.gainsay.reduce.internal.command.FailureMatcher;
import dev.gainsay.reduce.internal.text.ByteSlices;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;

/** What reducing a file and reducing a change share: judging, saving each improvement, and telling the user. */
final class ReductionRun<C> implements CandidateTester.Test<C> {
    /** A subject whose candidates can be measured and saved. */
    interface Reducible<C> extends CandidateSource<C> {
        Object key(C candidate);

        int size(C candidate);

        ByteSlices content(C candidate) throws IOException;
    }

    private final Reducible<C> subject;
    private final ReduceSettings settings;
    private final OutputFile output;
    private final ReductionListener observer;
    private final FailureMatcher<C> judge;
    private String pass = "";
    private int originalSize;
    private int bestSize;
    private int unclear;
    private boolean isOnDetour;

    ReductionRun(Reducible<C> subject, ReduceSettings settings, OutputFile output, ReductionListener observer) {
        this.subject = subject;
        this.settings = settings;
        this.output = output;
        this.observer = observer;
        this.judge = new FailureMatcher<>(
                subject, settings.expectation(), settings.timeout(), settings.repeat(), settings.budget());
    }

    /** Checks that the original fails. From here on only the trials hold it, so a large one is soon let go. */
    CandidateTester<C> begin(C original) {
        String failure = judge.learn(original);
        originalSize = subject.size(original);
        save(original);
        observer.began(failure, output.path());
        return new CandidateTester<>(
                original, this, settings.jobs(), settings.budget().minus(judge.elapsed()));
    }

    /** Reduces, then runs the result once more: a failure that depends on chance would otherwise go unnoticed. */
    ReductionSummary finish(CandidateTester<C> trials, String unit, Function<CandidateTester<C>, Minimality> reduce) {
        Minimality minimality;
        try (trials) {
            minimality = reduce.apply(trials);
        }
        boolean failedAgain = trials.accepted() == 0 || failsAgain(trials.best());
        return new ReductionSummary(
                output.path(),
                originalSize,
                bestSize,
                minimality,
                unit,
                judge.runs(),
                unclear,
                judge.elapsed(),
                failedAgain);
    }

    private boolean failsAgain(C result) {
        try {
            return judge.judge(result) == Answer.FAILS;
        } catch (OutOfTime e) {
            return true;
        }
    }

    /**
     * Goes on from a larger candidate, if it fails. Nothing is saved until {@code reduce} has done with it, and what
     * that leaves is kept only if it is smaller than the original.
     */
    void detour(CandidateTester<C> trials, C larger, Runnable reduce) {
        C before = trials.best();
        isOnDetour = true;
        if (trials.first(List.of(larger).iterator(), candidate -> candidate).isPresent()) {
            reduce.run();
            if (subject.size(trials.best()) >= originalSize) {
                trials.first(List.of(before).iterator(), candidate -> candidate);
            }
            save(trials.best());
        }
        isOnDetour = false;
    }

    /** Names the answers that follow, in the trace. */
    void enter(String pass) {
        this.pass = pass;
    }

    @Override
    public Object key(C candidate) {
        return subject.key(candidate);
    }

    @Override
    public Answer run(C candidate) {
        return judge.judge(candidate);
    }

    @Override
    public void answered(C candidate, Answer answer) {
        if (answer == Answer.FAILS && !isOnDetour) {
            save(candidate);
        }
        unclear += answer == Answer.CANNOT_TELL ? 1 : 0;
        observer.answered(new ReductionListener.Attempt(
                pass, subject.size(candidate), answer, bestSize, judge.runs(), judge.elapsed()));
    }

    private void save(C candidate) {
        try {
            output.save(subject.content(candidate));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        bestSize = subject.size(candidate);
    }
}
