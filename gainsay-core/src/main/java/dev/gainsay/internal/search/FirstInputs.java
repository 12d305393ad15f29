package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.InputSource;
import dev.gainsay.internal.tape.Tape;

/**
 * The planned phases of a property, for a search that is otherwise guided: every input if they are few, and else the edges
 * and then their pairs. It needs a tape of its own, since the enumeration learns from what the last input read.
 */
public final class FirstInputs implements InputSource {
    private static final int MAX_ENUMERATED = 4096;
    private static final int MAX_PAIRS = 150;

    private final Enumeration enumeration;
    private final PlannedDice edges;
    private final PlannedDice pairs;
    private boolean enumerating;
    private boolean edgesDone;
    private int pairsLeft = MAX_PAIRS;

    public FirstInputs(long seed) {
        enumeration = new Enumeration(MAX_ENUMERATED, seed);
        edges = new EdgeDice(seed + 1);
        pairs = new PairDice(seed + 2);
        edges.keepModest();
        pairs.keepModest();
    }

    @Override
    public boolean prepare(Tape tape) {
        if (enumerating) {
            enumeration.advance(tape);
        }
        enumerating = enumeration.prepare(tape);
        if (enumerating || enumeration.isComplete()) {
            return enumerating;
        }
        edgesDone = edgesDone || !edges.prepare(tape);
        return !edgesDone || (pairsLeft-- > 0 && pairs.prepare(tape));
    }
}
