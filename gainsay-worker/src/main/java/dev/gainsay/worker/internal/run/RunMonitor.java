package dev.gainsay.worker.internal.run;

import dev.gainsay.agent.internal.guard.boot.Denied;
import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.probe.Trace;
import dev.gainsay.agent.internal.simulation.Simulation;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.worker.internal.observe.AccessPath;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.observe.Observer;
import dev.gainsay.worker.internal.run.AbnormalEndings.AbnormalEnding;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Limits each stretch of a side's code, and tells how it ended and which changes it met. */
final class RunMonitor implements Observer.Monitor {
    private static final long STEPS_TO_LOOK = 20_000;
    private static final long MOST_STEPS_TO_PREPARE = 3_000_000;
    private static final long STEPS_OF_LONG_WORK = 500;

    private final LoadedSide side;
    private final HangDetector hangs;
    private Trace trace;
    private List<Integer> marks = new ArrayList<>();
    private long longestStretch;
    private boolean stopped;

    RunMonitor(LoadedSide side, HangDetector hangs) {
        this.side = side;
        this.hangs = hangs;
        this.trace = side.aside;
    }

    /** Starts a run. */
    void enterPreparation(long steps, @Nullable Feedback feedback) {
        marks = new ArrayList<>();
        longestStretch = 0;
        stopped = false;
        enter(side.aside, Math.min(steps, MOST_STEPS_TO_PREPARE), feedback, false);
    }

    void enterCall(long steps, @Nullable Feedback feedback) {
        enter(side.subject, steps, feedback, true);
    }

    /** With {@code subject}, the follow-ups run code that the call handed out, and guide the search as the call does. */
    void enterFollowUps(@Nullable Feedback feedback, boolean subject) {
        enter(side.aside, STEPS_TO_LOOK, feedback, subject);
    }

    void enterLooking() {
        enter(side.aside, STEPS_TO_LOOK, null, false);
    }

    private void enter(Trace next, long steps, @Nullable Feedback feedback, boolean subject) {
        trace = next;
        if (feedback != null) {
            feedback.focus(subject);
        }
        next.start(steps, feedback);
        hangs.enter();
    }

    /** Tells the search what the current stretch has covered. */
    void report(@Nullable Feedback feedback) {
        if (feedback != null) {
            trace.report(feedback, side.salt);
        }
    }

    /** Ends a run. */
    void stop() {
        trace.stop();
    }

    /** Whether this run has done much work, and left none half done for want of steps or because of the guard. */
    boolean finishedLongWork() {
        return longestStretch > STEPS_OF_LONG_WORK && !stopped;
    }

    /** The changed blocks that have been credited to the call. */
    List<Integer> marks() {
        return marks;
    }

    @Override
    public void begin() {
        trace.allow(STEPS_TO_LOOK);
        trace.clearMarks();
        side.loaded().evaluator().clearStumped();
    }

    @Override
    public boolean metChange() {
        return trace.markCount() > 0;
    }

    @Override
    public void credit() {
        boolean first = marks.isEmpty();
        for (int i = 0; i < trace.markCount(); i++) {
            if (first || !marks.contains(trace.mark(i))) {
                marks.add(trace.mark(i));
            }
        }
    }

    @Override
    public boolean drewRandomNumbers() {
        return Simulation.hasUsed(Aspect.RANDOM);
    }

    @Override
    public boolean await(Future<?> future) throws InterruptedException {
        return side.futures.await(future, hangs);
    }

    @Override
    public @Nullable Observation abnormal(AccessPath route, @Nullable Throwable thrown) {
        Denied attempt = Guard.takeAttempt();
        longestStretch = Math.max(longestStretch, trace.stepsTaken());
        stopped |= attempt != null || trace.ranOut() || hangs.woke() || thrown instanceof Error;
        if (attempt == null && trace.overspent()) {
            return Observation.of(route, Kind.UNKNOWN, "it needs too much memory or time");
        } else if (attempt == null && (trace.ranOut() || hangs.woke())) {
            return Observation.of(route, Kind.UNFINISHED, "");
        } else if (side.loaded().evaluator().wasStumped()) {
            return Observation.of(route, Kind.UNKNOWN, "it asks a stub what the stub cannot answer");
        }
        AbnormalEnding abnormal = AbnormalEndings.of(attempt, attempt == null ? side.asFirstThrown(thrown) : thrown);
        return abnormal == null ? null : Observation.of(route, abnormal.kind(), abnormal.detail());
    }
}
