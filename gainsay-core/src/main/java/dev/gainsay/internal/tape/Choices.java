package dev.gainsay.internal.tape;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable sequence of choices with their bounds: what a trial read, or what one is to read. */
public final class Choices {
    public static final Choices NONE = new Choices(new Kind[0], new long[0]);

    /** Each choice takes this many cells: its value, its least and its greatest. */
    static final int CELLS = 3;

    private final Kind[] kinds;
    private final long[] cells;

    /** 0 until it is asked for. */
    private volatile long fingerprint;

    Choices(Kind[] kinds, long[] cells) {
        this.kinds = kinds;
        this.cells = cells;
    }

    /** One choice. Its bounds matter only once a trial has read it. */
    public static Choices of(Kind kind, long value) {
        return new Choices(new Kind[] {kind}, new long[] {value, value, value});
    }

    /** Choices of the given kinds and values, as many of the one as of the other. */
    public static Choices of(List<Kind> kinds, long[] values) {
        long[] cells = new long[values.length * CELLS];
        Arrays.setAll(cells, cell -> values[cell / CELLS]);
        return new Choices(kinds.toArray(Kind[]::new), cells);
    }

    /** The choices from which {@link Tape#text} reads the given text. */
    public static Choices ofText(String text) {
        int[] points = text.codePoints().toArray();
        Kind[] kinds = new Kind[2 * points.length + 1];
        long[] cells = new long[kinds.length * CELLS];
        Arrays.fill(kinds, Kind.BOOLEAN);
        for (int i = 0; i < points.length; i++) {
            cells[2 * i * CELLS] = 1;
            kinds[2 * i + 1] = Kind.CODE_POINT;
            cells[(2 * i + 1) * CELLS] = points[i];
        }
        return new Choices(kinds, cells);
    }

    /** The parts, one after the other. */
    public static Choices join(List<Choices> parts) {
        int size = 0;
        for (Choices part : parts) {
            size += part.size();
        }
        Choices all = new Choices(new Kind[size], new long[size * CELLS]);
        int at = 0;
        for (Choices part : parts) {
            System.arraycopy(part.kinds, 0, all.kinds, at, part.size());
            System.arraycopy(part.cells, 0, all.cells, at * CELLS, part.cells.length);
            at += part.size();
        }
        return all;
    }

    public int size() {
        return kinds.length;
    }

    public Kind kind(int index) {
        return kinds[index];
    }

    public long value(int index) {
        return cells[index * CELLS];
    }

    /** A number that sorts as the value does, which a float's bits do not. */
    public long ordered(int index) {
        return kind(index) == Kind.FLOAT && value(index) < 0 ? value(index) ^ Long.MAX_VALUE : value(index);
    }

    public long min(int index) {
        return cells[index * CELLS + 1];
    }

    public long max(int index) {
        return cells[index * CELLS + 2];
    }

    /** The text that a span labelled {@link Span#TEXT} holds. */
    public String text(Span span) {
        StringBuilder text = new StringBuilder();
        for (int i = span.start() + 1; i < span.end(); i += 2) {
            text.appendCodePoint((int) value(i));
        }
        return text.toString();
    }

    public Choices with(int index, long value) {
        long[] changed = cells.clone();
        changed[index * CELLS] = value;
        return new Choices(kinds, changed);
    }

    /** These choices with a value changed at each index: {@code values} gives it, from the index. */
    public Choices with(int[] indices, java.util.function.IntToLongFunction values) {
        long[] changed = cells.clone();
        for (int index : indices) {
            changed[index * CELLS] = values.applyAsLong(index);
        }
        return new Choices(kinds, changed);
    }

    /** The simplest value that the choice at {@code index} could have had. */
    public long simplest(int index) {
        return Simplicity.simplest(kind(index), min(index), max(index));
    }

    public Choices slice(Span span) {
        return slice(span.start(), span.end());
    }

    /** These choices without those whose indices are set. */
    public Choices without(BitSet deleted) {
        Kind[] newKinds = new Kind[size() - deleted.cardinality()];
        long[] newCells = new long[newKinds.length * CELLS];
        for (int from = deleted.nextClearBit(0), to = 0; from < size(); from = deleted.nextClearBit(from + 1), to++) {
            newKinds[to] = kinds[from];
            System.arraycopy(cells, from * CELLS, newCells, to * CELLS, CELLS);
        }
        return new Choices(newKinds, newCells);
    }

    public Choices slice(int start, int end) {
        return new Choices(
                Arrays.copyOfRange(kinds, start, end), Arrays.copyOfRange(cells, start * CELLS, end * CELLS));
    }

    /** These choices with those from {@code start} up to {@code end} replaced. */
    public Choices splice(int start, int end, Choices replacement) {
        int after = start + replacement.size();
        int rest = size() - end;
        Kind[] newKinds = Arrays.copyOf(kinds, after + rest);
        long[] newCells = Arrays.copyOf(cells, (after + rest) * CELLS);
        System.arraycopy(replacement.kinds, 0, newKinds, start, replacement.size());
        System.arraycopy(replacement.cells, 0, newCells, start * CELLS, replacement.cells.length);
        System.arraycopy(kinds, end, newKinds, after, rest);
        System.arraycopy(cells, end * CELLS, newCells, after * CELLS, rest * CELLS);
        return new Choices(newKinds, newCells);
    }

    /**
     * Fewer choices, or as many and a simpler one where they first differ. A character of two {@code char}s counts as
     * just more than two characters, each of which takes two choices.
     */
    public boolean isSimplerThan(Choices other) {
        int wide = supplementary() - other.supplementary();
        int longer = size() - other.size() + 2 * wide;
        if (longer != 0 || wide != 0) {
            return longer != 0 ? longer < 0 : wide < 0;
        }
        for (int i = 0; i < size(); i++) {
            int order = kind(i) == other.kind(i)
                    ? Simplicity.compare(kind(i), value(i), other.value(i))
                    : kind(i).compareTo(other.kind(i));
            if (order != 0) {
                return order < 0;
            }
        }
        return false;
    }

    private int supplementary() {
        int count = 0;
        for (int i = 0; i < kinds.length; i++) {
            count += kinds[i] == Kind.CODE_POINT && value(i) > Character.MAX_VALUE ? 1 : 0;
        }
        return count;
    }

    /** Equal kinds and values: bounds follow from those. */
    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Choices that) || !Arrays.equals(kinds, that.kinds)) {
            return false;
        }
        for (int i = 0; i < size(); i++) {
            if (value(i) != that.value(i)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(fingerprint());
    }

    /** A hash wide enough to stand for the choices in a cache. */
    public long fingerprint() {
        if (fingerprint != 0) {
            return fingerprint;
        }
        long hash = size();
        for (int i = 0; i < size(); i++) {
            hash = Chance.mix(Chance.mix(hash + kinds[i].code + 1) + value(i));
        }
        fingerprint = hash;
        return hash;
    }

    @Override
    public String toString() {
        return IntStream.range(0, size())
                .mapToObj(i -> Long.toString(value(i)))
                .collect(Collectors.joining(" ", "[", "]"));
    }
}
