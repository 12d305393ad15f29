package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Varies an input so that one string, list or object repeats another: as a copy, nearly so, in part, in another order,
 * or inside itself. Chance alone repeats only single numbers and the smallest values.
 *
 * @param sorts the groups of two or more spans that can stand in for each other
 */
record RepeatedValues(Choices original, List<Span> spans, List<List<Span>> sorts, Chance chance) {
    private static final int MAX_NESTED_CHOICES = 2000;

    /** Null if no two values are of one sort. */
    static @Nullable RepeatedValues of(Choices original, List<Span> spans, Chance chance) {
        Map<Integer, List<Span>> byLabel = new LinkedHashMap<>();
        for (Span span : spans) {
            if (span.label() != Span.ELEMENT && span.length() > 0) {
                byLabel.computeIfAbsent(span.label(), any -> new ArrayList<>()).add(span);
            }
        }
        List<List<Span>> sorts = new ArrayList<>(byLabel.values());
        sorts.removeIf(sort -> sort.size() < 2);
        return sorts.isEmpty() ? null : new RepeatedValues(original, spans, sorts, chance);
    }

    Choices next() {
        List<Span> sort = chance.among(sorts);
        int first = chance.below(sort.size());
        Span source = sort.get(first);
        Span place = sort.get((first + 1 + chance.below(sort.size() - 1)) % sort.size());
        Choices copy = original.slice(source);
        if (source.start() < place.start() && source.end() >= place.end()) {
            copy = nested(source, place);
        } else if (source.isSequence() && source.length() > 1 && chance.below(5) < 2) {
            copy = copy.splice(0, copy.size() - 1, Choices.join(excerpt(source.elements(original, spans))));
        } else if (chance.oneIn(2)) {
            copy = altered(copy);
        }
        return original.splice(place.start(), place.end(), copy);
    }

    /** The outer value in the place of its own part, over and over: a deep and narrow tree. */
    private Choices nested(Span outer, Span inner) {
        Choices whole = original.slice(outer);
        Choices deep = whole;
        for (int left = chance.below(24); left > 0 && deep.size() < MAX_NESTED_CHOICES; left--) {
            deep = whole.splice(inner.start() - outer.start(), inner.end() - outer.start(), deep);
        }
        return deep;
    }

    /** A start, an end or a middle of a sequence, or all of it in another order. */
    private List<Choices> excerpt(List<Choices> elements) {
        int size = elements.size();
        int cut = Math.min(size, 1 + chance.early(size));
        switch (chance.below(7)) {
            case 0 -> Collections.reverse(elements);
            case 1 -> Collections.rotate(elements, cut);
            case 2 -> elements.subList(0, cut).clear();
            case 3 -> elements.subList(size - cut, size).clear();
            default -> {
                int from = Math.min(size, 1 + chance.early(size / 2 + 1));
                return elements.subList(from, Math.max(from, size - cut));
            }
        }
        return elements;
    }

    /** One number is off by one, or one letter is in the other case, or one other choice is the next. */
    private Choices altered(Choices copy) {
        int index = chance.below(copy.size());
        if (copy.kind(index) == Kind.BOOLEAN && index + 1 < copy.size() && !chance.oneIn(4)) {
            index++;
        }
        long value = copy.value(index);
        return copy.with(
                index,
                switch (copy.kind(index)) {
                    case CODE_POINT -> Character.isLetter((int) value) && !chance.oneIn(4) ? value ^ 0x20 : value + 1;
                    case BOOLEAN -> 1 - value;
                    default -> value + (chance.oneIn(2) ? 1 : -1);
                });
    }
}
