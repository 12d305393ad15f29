package dev.gainsay.internal.guide;

import dev.gainsay.internal.regex.Matching;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Span;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes an input so that a comparison that it ran into may go the other way.
 *
 * <p>If {@code x == 1234} saw 7, then a 7 on the tape becomes 1234. If there is none, as with {@code x + 3 == 1234},
 * some number moves by the gap between the operands. A number may also be a length, a character, digits in a text or
 * several bytes.
 */
final class Substitutions {
    private static final int MAX_LENGTH = 1100;

    private final Chance chance;

    Substitutions(Chance chance) {
        this.chance = chance;
    }

    /** Null where nothing on the tape could be the operand. */
    @Nullable
    Choices substitute(CorpusEntry specimen, Comparison comparison) {
        boolean forwards = !chance.oneIn(3);
        if (comparison instanceof Comparison.Integers pair) {
            return forwards
                    ? integer(specimen, pair.left(), pair.right())
                    : integer(specimen, pair.right(), pair.left());
        } else if (comparison instanceof Comparison.Reals pair) {
            return forwards ? real(specimen, pair.left(), pair.right()) : real(specimen, pair.right(), pair.left());
        } else if (comparison instanceof Comparison.Texts pair) {
            return forwards ? text(specimen, pair.seen(), pair.wanted()) : text(specimen, pair.wanted(), pair.seen());
        }
        Comparison.Match match = (Comparison.Match) comparison;
        String sample = Matching.sample(match.pattern(), chance);
        return sample == null ? null : text(specimen, match.seen(), sample);
    }

    private @Nullable Choices integer(CorpusEntry specimen, long seen, long other) {
        Choices choices = specimen.choices();
        long wanted = other + (seen == other || chance.oneIn(3) ? (chance.oneIn(2) ? 1 : -1) : 0);
        Choices packed = chance.oneIn(2) ? BinaryNumber.substitute(specimen, seen, wanted, chance) : null;
        if (packed != null && (Math.abs(wanted) > 255 || chance.oneIn(2))) {
            return packed;
        }
        int same = specimen.find(chance, i -> choices.value(i) == seen && isInteger(choices.kind(i)));
        if (same >= 0 && !chance.oneIn(4)) {
            return choices.with(same, wanted);
        }
        Choices changed = chance.oneIn(2) ? resize(specimen, seen, wanted) : digits(specimen, seen, wanted);
        if (changed != null) {
            return changed;
        }
        int any = specimen.find(chance, i -> isInteger(choices.kind(i)));
        if (any < 0) {
            return real(specimen, (double) seen, (double) wanted);
        }
        long value = choices.value(any);
        return choices.with(
                any,
                switch (chance.below(5)) {
                    case 0 -> seen == 0 ? wanted : Math.round((double) value * wanted / seen);
                    case 1, 2 -> value - (wanted - seen);
                    default -> value + (wanted - seen);
                });
    }

    private static boolean isInteger(Kind kind) {
        return kind == Kind.INTEGER || kind == Kind.CODE_POINT;
    }

    /** Gives a list or text of length {@code seen} the length {@code wanted}, by repeating or dropping its end. */
    private @Nullable Choices resize(CorpusEntry specimen, long seen, long wanted) {
        List<Span> sequences = specimen.spans().stream()
                .filter(span -> (span.label() == Span.LIST || span.label() == Span.TEXT) && span.length() > seen)
                .toList();
        if (wanted < 0 || wanted > MAX_LENGTH || sequences.isEmpty()) {
            return null;
        }
        Span sequence = chance.among(sequences);
        List<Span> elements = specimen.elements(sequence);
        int end = sequence.end() - 1;
        if (elements.size() != seen) {
            return null;
        } else if (wanted < seen) {
            return specimen.choices().splice(elements.get((int) wanted).start(), end, Choices.NONE);
        }
        Choices one = elements.isEmpty()
                ? Choices.of(Kind.GAP, Span.ELEMENT)
                : specimen.slice(elements.get(elements.size() - 1));
        Choices added = one;
        while (added.size() < one.size() * (wanted - seen)) {
            added = added.splice(0, 0, added);
        }
        return specimen.choices().splice(end, end, added.slice(0, (int) (one.size() * (wanted - seen))));
    }

    private @Nullable Choices digits(CorpusEntry specimen, long seen, long wanted) {
        String digits = Long.toString(seen);
        boolean written = specimen.texts().stream()
                .anyMatch(span -> specimen.choices().text(span).contains(digits));
        return written ? text(specimen, digits, Long.toString(wanted)) : null;
    }

    private @Nullable Choices real(CorpusEntry specimen, double seen, double other) {
        Choices choices = specimen.choices();
        double wanted = switch (chance.below(5)) {
            case 0 -> Math.nextUp(other);
            case 1 -> Math.nextDown(other);
            case 2 -> other + (chance.below(17) - 8) / 8.0;
            default -> other;
        };
        int index = specimen.find(
                chance,
                i -> choices.kind(i) == Kind.FLOAT
                        && Math.abs(Double.longBitsToDouble(choices.value(i))) == Math.abs(seen));
        if (index < 0) {
            index = specimen.find(chance, i -> choices.kind(i) == Kind.FLOAT);
        }
        if (index < 0) {
            return null;
        }
        double value = Double.longBitsToDouble(choices.value(index));
        double moved = value == seen
                ? wanted
                : value == -seen
                        ? -wanted
                        : chance.oneIn(3)
                                ? value * wanted / seen
                                : value + (chance.oneIn(2) ? 1 : -1) * (wanted - seen);
        return choices.with(index, Double.doubleToLongBits(moved));
    }

    private @Nullable Choices text(CorpusEntry specimen, String seen, String wanted) {
        if (specimen.texts().isEmpty()) {
            return null;
        }
        int first = chance.below(specimen.texts().size());
        for (int i = 0; i < specimen.texts().size(); i++) {
            Span span = specimen.texts().get((first + i) % specimen.texts().size());
            String text = specimen.choices().text(span);
            int at = occurrence(text, seen);
            if (at >= 0) {
                int end = at + seen.length();
                return specimen.replace(
                        span,
                        Choices.ofText(
                                switch (chance.below(6)) {
                                    case 0 -> text.substring(0, at) + wanted + text.substring(at);
                                    case 1 -> text.substring(0, end) + wanted + text.substring(end);
                                    case 2 ->
                                        new StringBuilder(text)
                                                .insert(at + chance.below(seen.length() + 1), wanted)
                                                .toString();
                                    default -> text.substring(0, at) + wanted + text.substring(end);
                                }));
            }
        }
        // The operand was made from a text, as "prefix" + text is: what both operands share is not the text's part.
        int shared = Arrays.mismatch(seen.toCharArray(), wanted.toCharArray());
        return specimen.replace(
                specimen.texts().get(first),
                Choices.ofText(shared > 0 && chance.oneIn(2) ? wanted.substring(shared) : wanted));
    }

    /** Where a part stands in a text, in any case, looking from a random place; or -1. */
    private int occurrence(String text, String part) {
        int places = text.length() - part.length() + 1;
        int from = places > 0 ? chance.below(places) : 0;
        for (int i = 0; i < places; i++) {
            if (text.regionMatches(true, (from + i) % places, part, 0, part.length())) {
                return (from + i) % places;
            }
        }
        return -1;
    }
}
