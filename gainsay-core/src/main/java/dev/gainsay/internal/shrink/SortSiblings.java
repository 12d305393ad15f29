package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Span;
import java.util.List;

/** Puts the simpler of two values of one sort first: {@code [1, 0]} becomes {@code [0, 1]}. */
final class SortSiblings implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        for (int span = 0; span < gate.outline().size(); span++) {
            for (int label : gate.outline().children(span).stream()
                    .mapToInt(Span::label)
                    .distinct()
                    .toArray()) {
                sort(gate, span, label);
            }
        }
    }

    private static void sort(ShrinkGate gate, int parent, int label) {
        List<Span> places = siblings(gate, parent, label);
        if (places.size() < 2) {
            return;
        }
        Choices best = gate.best();
        List<Choices> sorted =
                places.stream().map(best::slice).sorted(SortSiblings::compare).toList();
        if (offer(gate, places, sorted)) {
            return;
        }
        for (int i = 1; i < places.size(); i++) {
            List<Span> pair = places.subList(i - 1, i + 1);
            if (offer(
                    gate,
                    pair,
                    List.of(gate.best().slice(pair.get(1)), gate.best().slice(pair.get(0))))) {
                places = siblings(gate, parent, label);
            }
        }
    }

    private static List<Span> siblings(ShrinkGate gate, int parent, int label) {
        return gate.outline().children(parent).stream()
                .filter(child -> child.label() == label)
                .toList();
    }

    /** The order that makes the whole tape simplest: by the first choice that differs. */
    private static int compare(Choices a, Choices b) {
        int common = Math.min(a.size(), b.size());
        Choices left = a.slice(0, common);
        Choices right = b.slice(0, common);
        return left.isSimplerThan(right) ? -1 : right.isSimplerThan(left) ? 1 : a.size() - b.size();
    }

    private static boolean offer(ShrinkGate gate, List<Span> places, List<Choices> contents) {
        gate.noteLook();
        Choices candidate = gate.best();
        for (int i = places.size() - 1; i >= 0; i--) {
            if (!gate.best().slice(places.get(i)).equals(contents.get(i))) {
                candidate =
                        candidate.splice(places.get(i).start(), places.get(i).end(), contents.get(i));
            }
        }
        return candidate.isSimplerThan(gate.best()) && gate.offer(candidate);
    }
}
