package dev.gainsay.internal.tape;

/** The spans that are open on a tape, from which the dice see how far a value has recursed. */
public final class Nesting {
    static final int MAX_DEPTH = 400;

    private final int[] labels = new int[MAX_DEPTH + 2];
    private final int[] starts = new int[MAX_DEPTH + 2];
    private final boolean[] cutOff = new boolean[MAX_DEPTH + 2];
    private int depth;

    Nesting() {}

    int depth() {
        return depth;
    }

    void unwindTo(int outer) {
        depth = outer;
    }

    void push(int label, int start) {
        if (depth == MAX_DEPTH) {
            throw new Discard("an input nested more than " + MAX_DEPTH + " deep");
        }
        labels[++depth] = label;
        starts[depth] = start;
        cutOff[depth] = false;
    }

    /** Whether a list or text is open. */
    public boolean isInSequence() {
        for (int i = depth; i > 0; i--) {
            if (labels[i] == Span.ELEMENT) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether the value being made lies inside values of its own sort: more than {@code levels} of them, or one that
     * began before the choice {@code since}. A text never does.
     */
    public boolean recursesPast(int levels, int since) {
        int own = labels[depth] == Span.LIST ? depth - 1 : depth;
        while (own > 0 && labels[own] == Span.ELEMENT) {
            own = Math.max(0, own - 2);
        }
        int count = 0;
        for (int i = own - 1; i > 0; i--) {
            if (labels[i] == labels[own] && (++count > levels || starts[i] < since)) {
                return labels[own] != Span.TEXT;
            }
        }
        return false;
    }

    /** Notes that the innermost value was told to stop recursing, and counts those around it that were and did not. */
    public int cutOff() {
        cutOff[depth] = true;
        int count = 0;
        for (int i = depth - 1; i > 0; i--) {
            count += cutOff[i] && labels[i] == labels[depth] ? 1 : 0;
        }
        return count;
    }
}
