package dev.gainsay.internal.shrink;

import dev.gainsay.internal.delete.Deletion;
import dev.gainsay.internal.delete.Parts;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Deletes the same thing from several sequences.
 *
 * <p>Two texts that must be equal, {@code ("xyz", "xyz")}, lose a position together. When one must hold the other,
 * as in {@code ("axyb", "xy")}, an element goes wherever it occurs.
 *
 * @param onlyEqual whether twins must be equal, or only as long as each other, as {@code ("xyz", "XYZ")} are
 */
record DeleteFromTwins(boolean onlyEqual) implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        for (int span = 1; span < gate.outline().size(); span++) {
            if (gate.outline().isSequence(span) && twins(gate, span, onlyEqual).size() > 1) {
                Deletion.byHalves(new Twins(gate, span, onlyEqual));
            }
        }
        for (int group = 0; ; group++) {
            List<List<Span>> groups = equalElements(gate);
            if (group >= groups.size()) {
                return;
            }
            gate.offer(gate.best().without(Elements.choicesOf(groups.get(group))));
        }
    }

    private record Twins(ShrinkGate gate, int first, boolean onlyEqual) implements Parts {
        @Override
        public int size() {
            return gate.outline().elements(first).size();
        }

        @Override
        public boolean delete(int from, int to) {
            BitSet deleted = new BitSet();
            twins(gate, first, onlyEqual).forEach(twin -> deleted.or(Elements.choicesOf(twin.subList(from, to))));
            return gate.offer(gate.best().without(deleted));
        }
    }

    /** The elements of this sequence and of each later one that is its twin. */
    private static List<List<Span>> twins(ShrinkGate gate, int first, boolean onlyEqual) {
        gate.noteLook();
        SpanTree outline = gate.outline();
        Span span = outline.span(first);
        Choices content = gate.best().slice(span);
        int size = outline.elements(first).size();
        return IntStream.range(first, outline.size())
                .filter(i -> outline.span(i).label() == span.label()
                        && outline.span(i).length() == span.length())
                .filter(i -> !onlyEqual || gate.best().slice(outline.span(i)).equals(content))
                .mapToObj(outline::elements)
                .filter(elements -> elements.size() == size)
                .toList();
    }

    /** Groups of equal elements that are spread over more than one sequence. */
    private static List<List<Span>> equalElements(ShrinkGate gate) {
        Map<Choices, List<Span>> groups = new LinkedHashMap<>();
        Map<Choices, Integer> firstHome = new HashMap<>();
        Set<Choices> spread = new HashSet<>();
        for (int span = 0; span < gate.outline().size(); span++) {
            for (Span element : gate.outline().elements(span)) {
                Choices content = gate.best().slice(element);
                groups.computeIfAbsent(content, any -> new ArrayList<>()).add(element);
                Integer home = firstHome.putIfAbsent(content, span);
                if (home != null && home != span) {
                    spread.add(content);
                }
            }
        }
        groups.keySet().retainAll(spread);
        return List.copyOf(groups.values());
    }
}
