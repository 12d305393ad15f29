package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds the best tape so far, and accepts another only if it is simpler and fails for the same cause. */
final class ShrinkGate {
    /** Unwinds the running pass when time or effort is used up. */
    static final class Closed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Closed() {
            super(null, null, false, false);
        }
    }

    /** What came of a candidate, and how many choices it read. */
    record Reply(boolean accepted, boolean discarded, int length) {}

    private final TrialBody body;
    private final BooleanSupplier keepGoing;
    private final Tape tape = new Tape();
    private final Map<Long, Reply> proposed = new HashMap<>();
    private final Map<Long, Reply> evaluated = new HashMap<>();
    private final ShrinkBudget effort = new ShrinkBudget();
    private Choices best;
    private SpanTree outline = new SpanTree(List.of(), 0);
    private @Nullable Object cause;
    private @Nullable Reply screened;
    private @Nullable Choices lastScreened;

    ShrinkGate(TrialBody body, Choices failing, BooleanSupplier keepGoing) {
        this.body = body;
        this.best = failing;
        this.keepGoing = keepGoing;
    }

    /** Learns the failure's cause and structure. False if it does not fail. */
    boolean open() {
        requireTime();
        tape.dissect(best);
        if (!(body.run(tape) instanceof Outcome.Failed failed)) {
            return false;
        }
        cause = failed.cause();
        adopt(tape.choices());
        tape.screen(this::isWorthRunning);
        return true;
    }

    /** Runs a pass to its end, or until it has long been refused: much longer if it is to be {@code patient}. */
    void run(Pass pass, boolean patient) {
        effort.start(patient);
        try {
            pass.run(this);
        } catch (ShrinkBudget.Stalled stalled) {
            // The next pass may have more luck.
        }
    }

    /** Counts a look at the whole input that may lead to no candidate, so that a pass cannot dwell on a large one. */
    void noteLook() {
        effort.spend(best.size());
    }

    Choices best() {
        return best;
    }

    SpanTree outline() {
        return outline;
    }

    boolean offer(Choices candidate) {
        return ask(candidate).accepted();
    }

    Reply ask(Choices candidate) {
        return ask(candidate, SpanTree.ROOT, candidate.size(), null);
    }

    /** Offers a change that lies within one span, keeping what follows that span in step whatever the span reads. */
    boolean offerWithin(int span, Choices candidate) {
        return askWithin(span, candidate).accepted();
    }

    Reply askWithin(int span, Choices candidate) {
        return ask(candidate, span, outline.span(span).end() + candidate.size() - best.size(), null);
    }

    /**
     * Offers the best tape with one span's choices in the place of another's. A generator with a limit on its depth reads
     * them differently there, so if they fall out of step, they are offered again with each part kept to its own.
     */
    boolean transplant(int from, int to) {
        Span source = outline.span(from);
        Span place = outline.span(to);
        Choices candidate = best.splice(place.start(), place.end(), best.slice(source));
        int shift = place.start() - source.start();
        List<Span> structure = IntStream.range(from + 1, outline.after(from))
                .mapToObj(outline::span)
                .filter(part -> part.label() != Span.ELEMENT && part.length() > 0)
                .map(part -> new Span(part.label(), part.start() + shift, part.end() + shift, part.depth()))
                .toList();
        Reply reply = askWithin(to, candidate);
        return reply.accepted()
                || (reply.length() != candidate.size()
                        && ask(candidate, to, source.end() + shift, structure).accepted());
    }

    /** Offers the best tape with a span's choices replaced. */
    boolean replace(int span, Choices replacement) {
        Span old = outline.span(span);
        return offerWithin(span, best.splice(old.start(), old.end(), replacement));
    }

    /** Offers the best tape with one value changed. */
    Reply set(int index, long value) {
        Choices candidate = best.with(index, value);
        boolean steers = best.kind(index) == Kind.PICK || best.kind(index) == Kind.BOOLEAN;
        return steers ? askWithin(outline.around(index, index + 1), candidate) : ask(candidate);
    }

    private Reply ask(Choices candidate, int span, int end, @Nullable List<Span> structure) {
        effort.spend(best.size());
        long key = candidate.fingerprint()
                + (end == candidate.size() ? 0 : Chance.mix(((long) span << 32) + end))
                + (structure == null ? 0 : 1);
        Reply known = proposed.getOrDefault(key, evaluated.get(key));
        if (known != null) {
            return known;
        }
        requireTime();
        screened = null;
        lastScreened = null;
        tape.dissect(candidate, SpanTree.onTape(span), end, structure);
        Outcome outcome = body.run(tape);
        Reply spared = screened;
        if (spared != null) {
            proposed.put(key, spared);
            return spared;
        }
        Choices read = lastScreened != null && lastScreened.size() == tape.size() ? lastScreened : tape.choices();
        Reply refusal = new Reply(false, outcome instanceof Outcome.Discarded, read.size());
        proposed.put(key, refusal);
        evaluated.put(read.fingerprint(), refusal);
        if (outcome instanceof Outcome.Failed failed && failed.cause().equals(cause) && read.isSimplerThan(best)) {
            adopt(read);
            return new Reply(true, false, read.size());
        }
        return refusal;
    }

    private boolean isWorthRunning(Choices read) {
        lastScreened = read;
        screened = read.isSimplerThan(best) ? evaluated.get(read.fingerprint()) : new Reply(false, false, read.size());
        return screened == null;
    }

    private void adopt(Choices read) {
        best = read;
        effort.noteProgress();
        outline = new SpanTree(tape.spans(), read.size());
        evaluated.put(read.fingerprint(), new Reply(false, false, read.size()));
    }

    private void requireTime() {
        if (!keepGoing.getAsBoolean()) {
            throw new Closed();
        }
    }
}
