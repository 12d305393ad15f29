package dev.gainsay.internal.tape;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The choices that a tape is to read, and how far it has come in them. */
final class Script {
    private static final int NO_GAP = Integer.MAX_VALUE;

    private final Choices choices;
    private int cursor;

    /** The choices are read up to here, which is short of their end until the span numbered {@link #fenced} closes. */
    private int limit;

    private int fenced = -1;

    /** While the tape is at least this deep, the dice are filling a gap and the script waits. */
    private int gapDepth = NO_GAP;

    /** The spans that the fenced choices had where they came from, or null to read them as they lie. */
    private @Nullable List<Span> structure;

    private int nextInStructure;

    /** While inside the fence with a structure: the limits of the spans around the current one. */
    private @Nullable Deque<Integer> outerLimits;

    Script(Choices choices) {
        this.choices = choices;
        limit = choices.size();
    }

    void fence(int span, int end, @Nullable List<Span> inner) {
        fenced = span;
        limit = end;
        structure = inner;
    }

    boolean isReading() {
        return cursor < limit && gapDepth == NO_GAP;
    }

    /** Reads the next choice, and says whether it fits. */
    boolean take(Kind kind, long min, long max) {
        // Within a structure, a choice of another kind waits: the value may now start with one that it did not have.
        if (!isReading() || spanAtCursor() != null || (outerLimits != null && choices.kind(cursor) != kind)) {
            return false;
        }
        int index = cursor++;
        return choices.kind(index) == kind && choices.value(index) >= min && choices.value(index) <= max;
    }

    /** The value of the choice that was taken last. */
    long taken() {
        return choices.value(cursor - 1);
    }

    boolean takeGap(int label) {
        boolean gap = isReading() && choices.kind(cursor) == Kind.GAP && choices.value(cursor) == label;
        cursor += gap ? 1 : 0;
        return gap;
    }

    /** Learns of a span that opened. Its index is -1 if spans are not being numbered. */
    void opened(int index, int label, int depth, boolean gap) {
        gapDepth = gap ? depth : gapDepth;
        if (outerLimits != null && label != Span.ELEMENT) {
            outerLimits.push(limit);
            Span match = cursor < limit ? spanAtCursor() : null;
            limit = match == null ? cursor : match.end();
            nextInStructure += match == null ? 0 : 1;
        } else if (structure != null && index == fenced) {
            outerLimits = new ArrayDeque<>();
        }
    }

    void closed(int index, int label, int depth) {
        gapDepth = depth == gapDepth ? NO_GAP : gapDepth;
        if (fenced >= 0 && index == fenced) {
            cursor = limit;
            limit = choices.size();
            outerLimits = null;
        } else if (outerLimits != null && structure != null && label != Span.ELEMENT) {
            cursor = limit;
            limit = outerLimits.pop();
            while (nextInStructure < structure.size()
                    && structure.get(nextInStructure).start() < cursor) {
                nextInStructure++;
            }
        }
    }

    private @Nullable Span spanAtCursor() {
        if (outerLimits == null || structure == null || nextInStructure == structure.size()) {
            return null;
        }
        Span next = structure.get(nextInStructure);
        return next.start() == cursor ? next : null;
    }
}
