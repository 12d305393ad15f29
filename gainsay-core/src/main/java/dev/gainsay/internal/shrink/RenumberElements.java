package dev.gainsay.internal.shrink;

import dev.gainsay.internal.delete.Deletion;
import dev.gainsay.internal.delete.Parts;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the elements of a long sequence the simplest keys that differ, many at a time. A key is an element's first
 * number or text.
 *
 * <p>If any set of 2,000 fails, it becomes {@code {0, 1, -1, 2, …}} in one step, and not in 2,000 searches.
 */
final class RenumberElements implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        for (int span = 0; span < gate.outline().size(); span++) {
            if (gate.outline().isLong(span)) {
                Deletion.byHalves(new Keys(gate, span));
            }
        }
    }

    /** The elements that have yet to be renumbered. */
    private static final class Keys implements Parts {
        private final ShrinkGate gate;
        private final int sequence;
        private final List<Integer> waiting = new ArrayList<>();

        Keys(ShrinkGate gate, int sequence) {
            this.gate = gate;
            this.sequence = sequence;
            List<Span> elements = gate.outline().elements(sequence);
            for (int i = 0; i < elements.size(); i++) {
                if (Values.reducible(gate.best().slice(elements.get(i))).length > 0) {
                    waiting.add(i);
                }
            }
        }

        @Override
        public int size() {
            return waiting.size();
        }

        @Override
        public boolean delete(int from, int to) {
            gate.noteLook();
            Set<Integer> chosen = new HashSet<>(waiting.subList(from, to));
            boolean accepted = renumber(chosen, true) || renumber(chosen, false);
            if (accepted) {
                waiting.subList(from, to).clear();
            }
            return accepted;
        }

        /** With {@code resetRest}, the elements' other values become the simplest too, as a map's may. */
        private boolean renumber(Set<Integer> chosen, boolean resetRest) {
            Choices best = gate.best();
            List<Span> elements = gate.outline().elements(sequence);
            List<@Nullable Span> keys = new ArrayList<>();
            Set<Choices> taken = new HashSet<>();
            for (Span element : elements) {
                Span key = key(best, element);
                if (key != null && !chosen.contains(keys.size())) {
                    taken.add(best.slice(key));
                }
                keys.add(key);
            }
            List<Choices> parts = new ArrayList<>();
            PrimitiveIterator.OfLong numbers = null;
            for (int i = 0; i < elements.size(); i++) {
                Span key = keys.get(i);
                Choices element = best.slice(elements.get(i));
                if (key != null && chosen.contains(i)) {
                    boolean isText = key.label() == Span.TEXT;
                    if (numbers == null) {
                        numbers = isText
                                ? LongStream.range(0, Long.MAX_VALUE).iterator()
                                : Values.simplestIntegers(best, key.start());
                    }
                    int start = key.start() - elements.get(i).start();
                    element = resetRest ? element.with(Values.reducible(element), element::simplest) : element;
                    element = element.splice(start, start + key.length(), unused(numbers, isText, taken));
                }
                parts.add(element);
            }
            Span whole = gate.outline().span(sequence);
            Choices candidate = best.splice(whole.start(), whole.end() - 1, Choices.join(parts));
            return candidate.equals(best) || (candidate.isSimplerThan(best) && gate.offerWithin(sequence, candidate));
        }

        private @Nullable Span key(Choices best, Span element) {
            for (int i = element.start() + 1; i < element.end(); i++) {
                if (best.kind(i) == Kind.INTEGER) {
                    return new Span(0, i, i + 1, 0);
                }
                Span text = gate.outline().textAt(i);
                if (text != null) {
                    return text;
                }
            }
            return null;
        }

        private static Choices unused(PrimitiveIterator.OfLong numbers, boolean isText, Set<Choices> taken) {
            while (numbers.hasNext()) {
                long number = numbers.nextLong();
                Choices key = isText ? Choices.ofText(letters(number)) : Choices.of(Kind.INTEGER, number);
                if (!taken.contains(key)) {
                    return key;
                }
            }
            return Choices.of(Kind.INTEGER, 0);
        }

        /** Counts {@code "", "a", … "z", "aa"}. */
        private static String letters(long number) {
            return number == 0 ? "" : letters((number - 1) / 26) + (char) ('a' + (number - 1) % 26);
        }
    }
}
