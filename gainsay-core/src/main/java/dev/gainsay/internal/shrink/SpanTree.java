package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The spans of one tape as a tree, numbered by their start under a root that covers the whole tape. */
final class SpanTree {
    static final int ROOT = 0;

    private static final int LONG = 24;

    private final List<Span> spans = new ArrayList<>();
    private final Map<Integer, List<Span>> elementsBySpan = new HashMap<>();
    private @Nullable Map<Integer, Span> texts;

    SpanTree(List<Span> recorded, int length) {
        spans.add(new Span(0, 0, length, -1));
        spans.addAll(recorded);
    }

    /** A span's index among those that the tape recorded. */
    static int onTape(int span) {
        return span - 1;
    }

    int size() {
        return spans.size();
    }

    Span span(int index) {
        return spans.get(index);
    }

    /** The index after a span's last descendant. */
    int after(int index) {
        int next = index + 1;
        while (next < size() && span(next).depth() > span(index).depth()) {
            next++;
        }
        return next;
    }

    /** The spans directly inside one; none if the outline has no such span. */
    List<Span> children(int index) {
        List<Span> children = new ArrayList<>();
        for (int i = index + 1, end = after(index); i < end; i++) {
            if (span(i).depth() == span(index).depth() + 1) {
                children.add(span(i));
            }
        }
        return children;
    }

    List<Span> elements(int index) {
        return elementsBySpan.computeIfAbsent(
                index,
                any -> children(index).stream()
                        .filter(child -> child.label() == Span.ELEMENT)
                        .toList());
    }

    /** A span's children, and its own choices between them as spans of one choice. */
    List<Span> pieces(int index) {
        List<Span> pieces = new ArrayList<>();
        Span parent = span(index);
        Iterator<Span> children =
                children(index).stream().filter(child -> child.length() > 0).iterator();
        Span child = children.hasNext() ? children.next() : null;
        for (int at = parent.start();
                at < parent.end();
                at = pieces.get(pieces.size() - 1).end()) {
            if (child != null && child.start() == at) {
                pieces.add(child);
                child = children.hasNext() ? children.next() : null;
            } else {
                pieces.add(new Span(0, at, at + 1, parent.depth() + 1));
            }
        }
        return pieces;
    }

    /** The innermost span that holds the choices from {@code start} up to {@code end}. */
    int around(int start, int end) {
        int found = ROOT;
        for (int i = 1; i < size() && span(i).start() <= start; i++) {
            if (span(i).end() >= end) {
                found = i;
            }
        }
        return found;
    }

    boolean isSequence(int index) {
        return span(index).isSequence();
    }

    /** Whether a span is a list with too many elements to search for the simplest value of each. */
    boolean isLong(int index) {
        return span(index).label() == Span.LIST
                && span(index).length() > LONG
                && elements(index).size() > LONG;
    }

    /** The text that starts at a choice, if one does. */
    @Nullable
    Span textAt(int start) {
        if (texts == null) {
            texts = new HashMap<>();
            for (Span span : spans) {
                if (span.label() == Span.TEXT) {
                    texts.put(span.start(), span);
                }
            }
        }
        return texts.get(start);
    }
}
