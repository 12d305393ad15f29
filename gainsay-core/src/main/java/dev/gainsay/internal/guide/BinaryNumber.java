package dev.gainsay.internal.guide;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A number as a binary format holds it: in several bytes in a row, in either order.
 */
final class BinaryNumber {
    private static final int[] WIDTHS = {2, 3, 4, 8};

    /** Enough for the next field, which is compared with nothing while the input ends before it. */
    private static final int ROOM = 8;

    private BinaryNumber() {}

    /** Makes bytes that spell {@code seen} spell {@code wanted}. Null if there are none. */
    static @Nullable Choices substitute(CorpusEntry specimen, long seen, long wanted, Chance chance) {
        Choices choices = specimen.choices();
        int[] bytes = IntStream.range(0, choices.size())
                .filter(i -> choices.kind(i) == Kind.INTEGER
                        && choices.min(i) == Byte.MIN_VALUE
                        && choices.max(i) == Byte.MAX_VALUE)
                .toArray();
        List<int[]> found = new ArrayList<>();
        for (int width : WIDTHS) {
            for (int start = 0; start + width <= bytes.length && fits(seen, width) && fits(wanted, width); start++) {
                addIfSpells(choices, seen, bytes, start, width, 1, found);
                addIfSpells(choices, seen, bytes, start + width - 1, width, -1, found);
            }
        }
        if (found.isEmpty()) {
            return null;
        }
        Choices changed = choices;
        int[] indices = chance.among(found);
        for (int i = 0; i < indices.length; i++) {
            changed = changed.with(indices[i], (byte) (wanted >> (Byte.SIZE * i)));
        }
        int last = bytes[bytes.length - 1];
        for (int i = chance.oneIn(2) ? ROOM : 0; i > 0; i--) {
            changed = changed.splice(last + 1, last + 1, Choices.of(Kind.GAP, Span.ELEMENT));
        }
        return changed;
    }

    private static boolean fits(long value, int width) {
        long above = value >> (Byte.SIZE * width - 1);
        return above >= -1 && above <= 1;
    }

    /** Adds the indices of the choices, the least significant first. */
    private static void addIfSpells(
            Choices choices, long value, int[] bytes, int first, int width, int direction, List<int[]> found) {
        for (int i = 0; i < width; i++) {
            if (choices.value(bytes[first + direction * i]) != (byte) (value >> (Byte.SIZE * i))) {
                return;
            }
        }
        found.add(
                IntStream.range(0, width).map(i -> bytes[first + direction * i]).toArray());
    }
}
