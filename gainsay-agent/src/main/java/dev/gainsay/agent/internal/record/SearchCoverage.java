package dev.gainsay.agent.internal.record;

import dev.gainsay.agent.internal.cover.Footprint;
import dev.gainsay.agent.internal.cover.Grade;
import dev.gainsay.agent.internal.cover.ProbeBuffer;
import dev.gainsay.agent.internal.cover.ProbedClass;
import dev.gainsay.agent.internal.cover.Recorder;
import dev.gainsay.agent.internal.cover.TestRecord;
import dev.gainsay.agent.internal.cover.Witnesses;
import dev.gainsay.internal.search.Findings;
import dev.gainsay.internal.search.LabelCounts;
import dev.gainsay.internal.search.SearchObserver;
import dev.gainsay.internal.search.Settings;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.Subject;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Grades what the tries of one search reach, and keeps the simplest input that was seen at each probe. */
final class SearchCoverage implements SearchObserver.Watch {
    private static final int MOST_LABELS = 50;

    /** Shrinking inputs takes as many tries again as the search did, up to this. */
    private static final int MOST_EXTRA_TRIES = 2000;

    private static final ThreadLocal<Boolean> IN_TRY = ThreadLocal.withInitial(() -> false);

    private final RunningTest test;
    private final boolean coverage;
    private final @Nullable TycheLog observations;
    private final ProbeBuffer buffer = new ProbeBuffer();
    private final Footprint passed = new Footprint();
    private final Witnesses<Attempt.Snapshot> witnesses = new Witnesses<>();
    private final boolean complete;
    private boolean pinned;
    private boolean exploring;

    SearchCoverage(RunningTest test, Settings settings, boolean coverage, boolean observed) {
        this.test = test;
        this.coverage = coverage;
        complete = settings.complete;
        observations = observed ? new TycheLog(test.name) : null;
    }

    /** A search within a try is part of that try. */
    static boolean isInTry() {
        return IN_TRY.get();
    }

    @Override
    public void around(Subject subject, Attempt attempt) throws Throwable {
        Throwable thrown = null;
        IN_TRY.set(true);
        Recorder.bind(test.scope, buffer);
        try {
            subject.run(attempt);
        } catch (Throwable t) {
            thrown = t;
            throw t;
        } finally {
            Recorder.unbind();
            IN_TRY.set(false);
            tried(attempt, thrown);
        }
    }

    private synchronized void tried(Attempt attempt, @Nullable Throwable thrown) {
        if (observations != null && !exploring) {
            observations.add(attempt, thrown);
        }
        if (!coverage) {
            return;
        }
        Footprint trail = buffer.take();
        test.scope.own().add(trail);
        if (thrown == null && !exploring) {
            pinned = attempt.pinsResult();
            passed.add(trail);
        }
        Attempt.Snapshot input = attempt.snapshot();
        if (!(thrown instanceof Discard) && (thrown == null || !Attempt.isAssumption(thrown))) {
            witnesses.note(trail.probes(), input.choices(), input);
        }
    }

    @Override
    public void explore(Attempt attempt, BooleanSupplier keepGoing) {
        exploring = true;
        witnesses.shrink(
                attempt,
                id -> !ProbedClass.of(id).layout().name().equals(test.testClass),
                Math.min(witnesses.tries(), MOST_EXTRA_TRIES),
                keepGoing);
    }

    @Override
    public synchronized void ended(Findings findings) {
        test.searched(findings);
        test.scope.own().add(buffer.take());
        if (observations != null) {
            test.observations.addAll(observations.lines());
        }
        if (!coverage) {
            return;
        }
        if (findings.end() == Findings.End.PASSED
                && (complete || pinned || findings.exhausted() || findings.proved())) {
            Grade grade = findings.exhausted() || findings.proved() ? Grade.PROVED : Grade.COMPLETE;
            passed.probes()
                    .forEach((id, hit) -> test.reaches.add(TestRunRecorder.reach(id, grade, hit, "", Choices.NONE)));
        }
        IdentityHashMap<Attempt.Snapshot, String> printed = new IdentityHashMap<>();
        for (Witnesses.Group<Attempt.Snapshot> group : witnesses.groups()) {
            Attempt.Snapshot input = group.witness().input();
            test.reaches.add(TestRunRecorder.reach(
                    group.id(),
                    Grade.INCOMPLETE,
                    group.probes(),
                    printed.computeIfAbsent(input, TycheLog::print),
                    input.choices()));
        }
        addLabels(findings.tally());
    }

    private void addLabels(LabelCounts tally) {
        Set<String> labels = new LinkedHashSet<>(tally.required().keySet());
        tally.labels().keySet().stream()
                .sorted(Comparator.comparingLong(tally::hits).reversed())
                .limit(MOST_LABELS)
                .forEach(labels::add);
        for (String label : labels) {
            test.labels.add(new TestRecord.Label(
                    label,
                    100.0 * tally.hits(label) / Math.max(1, tally.sampled()),
                    tally.required().getOrDefault(label, 0.0)));
        }
        tally.tables().forEach((table, counts) -> {
            long total = counts.values().stream().mapToLong(Long::longValue).sum();
            counts.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .limit(MOST_LABELS)
                    .forEach(cell -> test.labels.add(new TestRecord.Label(
                            table + ": " + cell.getKey(), 100.0 * cell.getValue() / Math.max(1, total), 0)));
        });
    }
}
