package dev.gainsay.internal.tape;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Notes the structure of a tape while it is dissected. */
final class SpanRecorder {
    private final List<Span> spans = new ArrayList<>();
    private final Deque<Integer> open = new ArrayDeque<>();

    /** Returns the new span's index. */
    int open(int label, int position) {
        spans.add(new Span(label, position, position, open.size()));
        open.push(spans.size() - 1);
        return spans.size() - 1;
    }

    /** Returns the index of the span that ended. */
    int close(int position) {
        int index = open.pop();
        Span span = spans.get(index);
        spans.set(index, new Span(span.label(), span.start(), position, span.depth()));
        return index;
    }

    /** Drops the spans that have ended and began at or after a position. */
    void forgetFrom(int position) {
        int kept = open.isEmpty() ? 0 : open.peek() + 1;
        while (spans.size() > kept && spans.get(spans.size() - 1).start() >= position) {
            spans.remove(spans.size() - 1);
        }
    }

    /** A trial that threw leaves spans open: they end where it stopped. */
    List<Span> finish(int position) {
        while (!open.isEmpty()) {
            close(position);
        }
        return List.copyOf(spans);
    }
}
