package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes inputs in which one string, list or object is a copy of another, or nearly so. Chance alone repeats only single
 * numbers and the smallest values.
 */
final class Echoes {
    private static final int PER_ORIGINAL = 4;

    /** After so many random inputs in a row with no two values of one sort, there are taken to be none. */
    private static final int PATIENCE = 8;

    private final Dice dice;
    private final Chance chance;
    private Choices original = Choices.NONE;
    private List<List<Span>> sorts = List.of();
    private int left;
    private int barren;
    private boolean fresh;

    Echoes(long seed) {
        dice = new SampleDice(seed);
        dice.typicalSize(2);
        chance = dice.chance();
    }

    /** Starts the tape on the next input, if there is one. The tape still holds the one before. */
    boolean prepare(Tape tape) {
        if (fresh) {
            study(tape);
        }
        fresh = left == 0;
        if (fresh) {
            tape.dissect(Choices.NONE, dice);
            return barren < PATIENCE;
        }
        left--;
        List<Span> sort = chance.among(sorts);
        int first = chance.below(sort.size());
        Span source = sort.get(first);
        Span place = sort.get((first + 1 + chance.below(sort.size() - 1)) % sort.size());
        Choices copy = original.slice(source);
        tape.vary(original.splice(place.start(), place.end(), chance.oneIn(2) ? copy : altered(copy)), dice);
        return true;
    }

    private void study(Tape tape) {
        original = tape.choices();
        Map<Integer, List<Span>> byLabel = new LinkedHashMap<>();
        for (Span span : tape.spans()) {
            if (span.label() != Span.ELEMENT && span.length() > 0) {
                byLabel.computeIfAbsent(span.label(), any -> new ArrayList<>()).add(span);
            }
        }
        sorts = byLabel.values().stream().filter(spans -> spans.size() > 1).toList();
        left = sorts.isEmpty() ? 0 : PER_ORIGINAL;
        barren = sorts.isEmpty() ? barren + 1 : 0;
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
