package dev.gainsay.internal.search;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Provenance;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.schedule.Schedules;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.Drawn;
import dev.gainsay.internal.trial.Subject;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Finds the draws, arguments and fields of a shrunk input that do not matter to its failure.
 *
 * <p>Each is varied together with those already found free. If {@code a == 0 || b == 0} fails, either could be anything,
 * but not both.
 */
public final class FreeParts {
    /** How many other values must fail alike, unless the part has fewer. */
    private static final int ENOUGH = 40;

    private static final int ROLLS = 4 * ENOUGH;
    private static final int MAX_TRIES = 2000;
    private static final Duration TIME = Duration.ofSeconds(5);

    private record Place(Expr expression, Plan<?> plan, int start, int end) {}

    private final Attempt attempt;
    private final Choices failing;
    private final Dice dice = new SampleDice(0);
    private final Tape tape = new Tape();
    private final Tape scratch = new Tape();
    private final List<Place> free = new CopyOnWriteArrayList<>();
    private final long deadline = System.nanoTime() + TIME.toNanos();
    private int tries;

    private FreeParts(Subject subject, Choices failing) {
        this.attempt = new Attempt(subject, new Schedules(0, MAX_TRIES));
        this.failing = failing;
    }

    /** The free parts of the first failure, by identity. The last input that the subject sees is that failure's. */
    public static Set<Expr> of(Findings findings, Settings settings, Subject subject) {
        Set<Expr> expressions = Collections.newSetFromMap(new IdentityHashMap<>());
        Finding first =
                findings.failures().isEmpty() ? null : findings.failures().get(0);
        Choices choices = first == null ? null : first.choices();
        if (first == null
                || choices == null
                || first.nature() != Finding.Nature.SHRUNK
                || !first.threads().isEmpty()
                || first.draws().stream().anyMatch(Drawn::isStatement)
                || findings.failures().stream().anyMatch(each -> each.nature() == Finding.Nature.STUCK)) {
            return expressions;
        }
        FreeParts parts = new FreeParts(subject, choices);
        new Watchdog(parts.attempt, settings.timeout(), settings.hasDefaultTimeout())
                .guard(() -> parts.examine(first.draws()), settings.ownThread);
        parts.free.forEach(place -> expressions.add(place.expression()));
        return expressions;
    }

    private void examine(List<Drawn> draws) {
        if (!(run(failing) instanceof Outcome.Failed failure)) {
            return;
        }
        for (Drawn drawn : draws) {
            for (Provenance.Part part : drawn.provenance().parts()) {
                Place place = new Place(
                        part.expression(), part.plan(), drawn.start() + part.start(), drawn.start() + part.end());
                boolean inFree = !free.isEmpty()
                        && place.start() < free.get(free.size() - 1).end();
                if (!inFree && place.start() < place.end() && isFree(place, failure.cause())) {
                    free.add(place);
                }
            }
        }
        run(failing);
    }

    private boolean isFree(Place place, Object cause) {
        Choices own = failing.slice(place.start(), place.end());
        Set<Choices> inputs = new HashSet<>();
        int alike = 0;
        for (int roll = 0; roll < ROLLS && alike < ENOUGH; roll++) {
            if (tries > MAX_TRIES
                    || System.nanoTime() - deadline > 0
                    || Thread.currentThread().isInterrupted()) {
                return false;
            }
            // A part that could not be shrunk to its simplest value is shown to matter by that value.
            Choices other = draw(place.plan(), roll == 0);
            Choices input = other == null || other.equals(own) ? null : withAllVaried(place, other);
            Outcome outcome = input == null || !inputs.add(input) ? null : run(input);
            if (outcome instanceof Outcome.Failed failed && failed.cause().equals(cause)) {
                alike++;
            } else if (outcome instanceof Outcome.Failed || outcome instanceof Outcome.Passed) {
                return false;
            } else if (outcome != null && roll > ENOUGH && alike < roll / 4) {
                // Most other values are out of scope, so this one is special.
                return false;
            }
        }
        return alike > 0;
    }

    /** From the right, so that the places further left stay where they are. */
    private Choices withAllVaried(Place place, Choices other) {
        Choices input = failing.splice(place.start(), place.end(), other);
        for (int i = free.size() - 1; i >= 0; i--) {
            Choices fresh = draw(free.get(i).plan(), false);
            input = fresh == null
                    ? input
                    : input.splice(free.get(i).start(), free.get(i).end(), fresh);
        }
        return input;
    }

    /** Null if the generator refuses or throws, which says nothing about the part. */
    private @Nullable Choices draw(Plan<?> plan, boolean simplest) {
        if (simplest) {
            scratch.replay(Choices.NONE);
        } else {
            scratch.roll(dice);
        }
        try {
            plan.value(scratch);
            return scratch.choices();
        } catch (Discard | RuntimeException | AssertionError unusable) {
            return null;
        }
    }

    private Outcome run(Choices input) {
        tries++;
        tape.replay(input);
        return attempt.run(tape);
    }
}
