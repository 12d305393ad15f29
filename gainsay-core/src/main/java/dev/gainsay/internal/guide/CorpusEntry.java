package dev.gainsay.internal.guide;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Span;
import java.util.List;
import java.util.function.IntPredicate;

/** An input worth mutating, with its structure, what it compared, and the steps that it took. */
record CorpusEntry(Choices choices, List<Span> spans, List<Span> texts, List<Comparison> operands, long steps) {
    CorpusEntry(Choices choices, List<Span> spans, List<Comparison> operands, long steps) {
        this(
                choices,
                spans,
                spans.stream().filter(span -> span.label() == Span.TEXT).toList(),
                operands,
                steps);
    }

    Choices slice(Span span) {
        return choices.slice(span.start(), span.end());
    }

    Choices replace(Span span, Choices replacement) {
        return choices.splice(span.start(), span.end(), replacement);
    }

    /** The elements of a list. */
    List<Span> elements(Span list) {
        return spans.stream()
                .filter(span ->
                        span.depth() == list.depth() + 1 && span.start() >= list.start() && span.end() <= list.end())
                .toList();
    }

    /** The index of a random choice that passes a test, or -1. */
    int find(Chance chance, IntPredicate test) {
        int found = -1;
        int count = 0;
        for (int i = 0; i < choices.size(); i++) {
            if (test.test(i) && chance.oneIn(++count)) {
                found = i;
            }
        }
        return found;
    }
}
