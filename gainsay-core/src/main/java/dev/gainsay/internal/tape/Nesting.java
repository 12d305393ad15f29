package dev.gainsay.internal.tape;

/** The spans that are open on a tape, from which the dice see how far a value has recursed. */
public final class Nesting {
    static final int MAX_DEPTH = 400;

    private static final long CUT_OFF = 1L << 31;

    /** For each open span: its label in the high half, then whether it was cut off, then its start. */
    private final long[] open = new long[MAX_DEPTH + 2];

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
        open[++depth] = ((long) label << 32) | start;
    }

    /** The label of the innermost span. */
    public int label() {
        return label(depth);
    }

    /** The choice at which the innermost span began. */
    int start() {
        return (int) (open[depth] & (CUT_OFF - 1));
    }

    private int label(int level) {
        return (int) (open[level] >> 32);
    }

    /** Whether a list or text is open. */
    public boolean isInSequence() {
        for (int i = depth; i > 0; i--) {
            if (label(i) == Span.ELEMENT) {
                return true;
            }
        }
        return false;
    }

    /** Whether the innermost span is a character of a text. */
    public boolean isInText() {
        return depth > 1 && label(depth - 1) == Span.TEXT;
    }

    /** How many lists and texts are open. */
    public int sequences() {
        int count = 0;
        for (int i = depth; i > 0; i--) {
            count += label(i) == Span.ELEMENT ? 1 : 0;
        }
        return count;
    }

    /**
     * Whether the value being made lies inside values of its own sort: more than {@code levels} of them, or one that
     * began before the choice {@code since}. A text never does.
     */
    public boolean recursesPast(int levels, int since) {
        int own = label(depth) == Span.LIST ? depth - 1 : depth;
        while (own > 0 && label(own) == Span.ELEMENT) {
            own = Math.max(0, own - 2);
        }
        int count = 0;
        for (int i = own - 1; i > 0; i--) {
            if (label(i) == label(own) && (++count > levels || (open[i] & (CUT_OFF - 1)) < since)) {
                return label(own) != Span.TEXT;
            }
        }
        return false;
    }

    /** Notes that the innermost value was told to stop recursing, and counts those around it that were and did not. */
    public int cutOff() {
        open[depth] |= CUT_OFF;
        int count = 0;
        for (int i = depth - 1; i > 0; i--) {
            count += (open[i] & CUT_OFF) != 0 && label(i) == label(depth) ? 1 : 0;
        }
        return count;
    }
}
