package dev.gainsay.internal.shrink;

import dev.gainsay.internal.delete.Deletion;
import dev.gainsay.internal.delete.Parts;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Span;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Deletes things whose number was drawn before them, and lowers that number.
 *
 * <p>Given {@code n = 3} and then {@code [0, 0, 900]}, lowering {@code n} alone loses the 900, and deleting a zero
 * alone brings another. Together they reach {@code n = 1} and {@code [900]}.
 */
final class DeleteCounted implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        for (int i = 0; i < gate.best().size(); i++) {
            if (mayCount(gate.best(), i)) {
                gate.noteLook();
                Counted counted = new Counted(gate, i);
                int length = gate.best().size();
                if (counted.size() > 1 && gate.set(i, gate.best().value(i) - 1).length() < length) {
                    Deletion.byHalves(counted);
                }
            }
        }
    }

    private static boolean mayCount(Choices choices, int index) {
        long value = choices.value(index);
        return choices.kind(index) == Kind.INTEGER
                && value > Math.max(0, choices.min(index))
                && value < choices.size() - index;
    }

    private record Counted(ShrinkGate gate, int counter) implements Parts {
        @Override
        public int size() {
            return parts().size();
        }

        @Override
        public boolean delete(int from, int to) {
            Choices best = gate.best();
            int count = (int) Math.min(to - from, best.value(counter) - best.min(counter));
            BitSet deleted = new BitSet();
            parts().subList(to - count, to).forEach(part -> deleted.or(Elements.choicesOf(part)));
            return count > 0
                    && gate.offer(
                            best.with(counter, best.value(counter) - count).without(deleted));
        }

        /** What one step of the counter stands for: a position in the lists of that size, or a loop's draws. */
        private List<List<Span>> parts() {
            SpanTree outline = gate.outline();
            if (counter + 1 >= gate.best().size() || !mayCount(gate.best(), counter)) {
                return List.of();
            }
            int count = (int) gate.best().value(counter);
            int scope = outline.around(counter, counter + 2);
            List<List<Span>> lists = IntStream.range(scope, outline.after(scope))
                    .filter(i -> outline.isSequence(i) && outline.span(i).start() > counter)
                    .mapToObj(outline::elements)
                    .filter(elements -> Math.abs(elements.size() - count) <= 1 && !elements.isEmpty())
                    .filter(elements -> Elements.required(gate.best(), elements) == elements.size())
                    .toList();
            if (!lists.isEmpty()) {
                return IntStream.range(
                                0, lists.stream().mapToInt(List::size).min().orElseThrow())
                        .mapToObj(i -> lists.stream().map(list -> list.get(i)).toList())
                        .toList();
            }
            List<Span> draws = outline.pieces(scope).stream()
                    .filter(piece -> piece.start() > counter)
                    .toList();
            int stride = draws.size() / count;
            return outline.isSequence(scope) || stride == 0
                    ? List.of()
                    : IntStream.range(0, count)
                            .mapToObj(i -> draws.subList(i * stride, (i + 1) * stride))
                            .toList();
        }
    }
}
