package dev.gainsay.internal.search;

import dev.gainsay.internal.search.Finding.Nature;
import dev.gainsay.internal.shrink.Shrinker;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.Drawn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps the simplest input for each cause of failure, shrinks it, and checks that it repeats. */
final class Failures {
    private static final int MAX_CAUSES = 10;

    /** How often a shrunk input must fail again before it is believed. */
    private static final int CONFIRMATIONS = 4;

    private static final int REMEMBERED_PASSES = 16;

    private record Seen(Attempt.Snapshot input, Throwable thrown) {}

    private final Attempt attempt;
    private final Map<Object, Seen> simplest = new LinkedHashMap<>();
    private final Set<Object> unsettled = new LinkedHashSet<>();
    private final Map<Object, Finding> settled = new ConcurrentHashMap<>();

    /** The first inputs that passed. State that outlives a try tends to fail them all later, and shrinking ends at one. */
    private final List<Choices> passed = new ArrayList<>();

    Failures(Attempt attempt) {
        this.attempt = attempt;
    }

    int count() {
        return simplest.size();
    }

    boolean isEmpty() {
        return simplest.isEmpty();
    }

    /** Learns that the attempt's latest try passed. */
    void notePass() {
        if (passed.size() < REMEMBERED_PASSES) {
            passed.add(attempt.tape().choices());
        }
    }

    /** Learns of the attempt's latest try. A generator that throws is no news once something else has failed. */
    void note(Outcome.Failed failed) {
        Seen known = simplest.get(failed.cause());
        boolean wanted = known == null
                ? simplest.size() < MAX_CAUSES && (isEmpty() || !attempt.failedInGenerator())
                : attempt.tape().choices().isSimplerThan(known.input().choices());
        if (wanted) {
            simplest.put(failed.cause(), new Seen(attempt.snapshot(), traced((Throwable) failed.detail(), known)));
            unsettled.add(failed.cause());
        }
    }

    private static Throwable traced(Throwable thrown, @Nullable Seen earlier) {
        return earlier != null && thrown.getStackTrace().length == 0 ? earlier.thrown() : thrown;
    }

    /** Shrinking one failure may come upon others, which are shrunk in their turn. */
    void settle(BooleanSupplier keepGoing) {
        while (!unsettled.isEmpty()) {
            Object cause = unsettled.iterator().next();
            settled.put(cause, settle(cause, keepGoing));
            unsettled.remove(cause);
        }
    }

    private Finding settle(Object cause, BooleanSupplier keepGoing) {
        Choices smallest = Shrinker.shrink(
                tape -> {
                    Outcome outcome = attempt.run(tape);
                    if (outcome instanceof Outcome.Failed failed) {
                        note(failed);
                        return failed.cause().equals(cause) ? outcome : Outcome.PASSED;
                    }
                    return outcome;
                },
                Objects.requireNonNull(simplest.get(cause)).input().choices(),
                keepGoing);
        Nature nature = keepGoing.getAsBoolean() ? Nature.SHRUNK : Nature.PARTLY_SHRUNK;
        Seen seen = Objects.requireNonNull(simplest.get(cause));
        if (passed.contains(smallest)) {
            return as(Nature.FLAKY, seen);
        }
        Tape tape = new Tape();
        List<Drawn> draws = new ArrayList<>();
        Throwable thrown = seen.thrown();
        for (int i = 0; i < CONFIRMATIONS && (i == 0 || keepGoing.getAsBoolean()); i++) {
            tape.replay(smallest);
            Outcome outcome = i == 0 ? attempt.tell(tape, null, draws) : attempt.run(tape);
            if (!(outcome instanceof Outcome.Failed failed && failed.cause().equals(cause))) {
                return as(Nature.FLAKY, seen);
            }
            thrown = traced((Throwable) failed.detail(), seen);
        }
        return new Finding(
                attempt.failedInGenerator() ? Nature.IN_GENERATOR : nature,
                smallest,
                draws,
                thrown,
                attempt.schedules().table());
    }

    private static Finding as(Nature nature, Seen seen) {
        return new Finding(nature, seen.input().choices(), seen.input().draws().get(), seen.thrown());
    }

    /** Those that repeat before those that do not, and otherwise the simplest first. */
    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        simplest.forEach((cause, seen) -> findings.add(
                unsettled.contains(cause)
                        ? as(Nature.PARTLY_SHRUNK, seen)
                        : Objects.requireNonNull(settled.get(cause))));
        findings.sort(Comparator.comparing((Finding finding) -> finding.nature() == Nature.FLAKY)
                .thenComparing(
                        finding -> Objects.requireNonNull(finding.choices()),
                        (a, b) -> a.isSimplerThan(b) ? -1 : b.isSimplerThan(a) ? 1 : 0));
        return findings;
    }
}
