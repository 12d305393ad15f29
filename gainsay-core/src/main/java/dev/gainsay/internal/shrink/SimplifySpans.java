package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Span;
import java.util.stream.IntStream;

/** Replaces a whole value by the simplest of its sort: {@code (3 + 4) / 0} becomes {@code 0 / 0}. */
final class SimplifySpans implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        for (int index = 0; index < gate.outline().size(); index++) {
            Span span = gate.outline().span(index);
            int start = span.label() == Span.ELEMENT ? span.start() + 1 : span.start();
            Choices best = gate.best();
            if (span.end() - start > 1
                    && IntStream.range(start, span.end()).anyMatch(i -> best.value(i) != best.simplest(i))) {
                gate.replace(index, best.slice(span.start(), start));
            }
        }
    }
}
