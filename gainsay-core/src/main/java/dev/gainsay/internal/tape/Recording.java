package dev.gainsay.internal.tape;

import java.util.Arrays;

/** The choices that a {@link Tape} has answered, in one flat array. It is a superclass to save each draw an indirection. */
public abstract sealed class Recording permits Tape {
    /** Past this the input is discarded. */
    static final int MAX_CHOICES = 1 << 22;

    /** Each choice takes this many cells: those of {@link Choices}, and then its kind's code. */
    private static final int CELLS = Choices.CELLS + 1;

    private static final int RUN = 6;

    private long[] cells = new long[256 * CELLS];

    /** How many cells are in use. */
    private int used;

    /** The values of elements that were drawn in bulk, each at half the index of its first choice. */
    int[] bulk = {};

    /** For each run of such elements: its start, count and required count, and the bounds and kind of its values. */
    private final int[] runs = new int[16 * RUN];

    /** How much of {@link #runs} describes cells that are yet to be written. */
    private int unwritten;

    Recording() {}

    public final int size() {
        return used >>> 2;
    }

    /** A copy of what this trial has read. */
    public final Choices choices() {
        return choices(0, size());
    }

    public final Choices choices(int start, int end) {
        writeRuns();
        Kind[] kinds = new Kind[end - start];
        long[] values = new long[kinds.length * Choices.CELLS];
        for (int i = 0, from = start * CELLS, to = 0; i < kinds.length; i++, from += CELLS, to += Choices.CELLS) {
            values[to] = cells[from];
            values[to + 1] = cells[from + 1];
            values[to + 2] = cells[from + 2];
            kinds[i] = Kind.of((byte) cells[from + 3]);
        }
        return new Choices(kinds, values);
    }

    final void clear() {
        used = 0;
        unwritten = 0;
    }

    final void truncate(int length) {
        writeRuns();
        used = length * CELLS;
    }

    final void copyTo(Recording copy) {
        writeRuns();
        copy.used = used;
        copy.cells = Arrays.copyOf(cells, copy.used + CELLS);
    }

    /** The value of a random earlier choice if it is of the given kind. */
    final long earlier(Kind kind, Chance chance, long otherwise) {
        writeRuns();
        int from = used == 0 ? -1 : chance.below(size());
        for (int i = from; i >= 0 && i > from - 4; i--) {
            if (cells[i * CELLS + 3] == kind.code) {
                return cells[i * CELLS];
            }
        }
        return otherwise;
    }

    /** The kind is given by its {@linkplain Kind#code code}. */
    final long record(byte kind, long value, long min, long max) {
        int cell = used;
        if (cell >= cells.length) {
            grow();
        }
        write(cell, kind, value, min, max);
        used = cell + CELLS;
        return value;
    }

    /**
     * Makes room for elements of one choice each, of which the first {@code required} had to be there. Their values are
     * to be put into {@link #bulk} from the returned index on. Most trials pass and are never looked at, so the cells are
     * written only when they are asked for.
     */
    final int recordElements(byte kind, int count, int required, int min, int max) {
        int start = size();
        while (used + 2 * CELLS * count > cells.length) {
            grow();
        }
        if (bulk.length < start / 2 + count) {
            bulk = Arrays.copyOf(bulk, 2 * (start / 2 + count));
        }
        if (unwritten == runs.length) {
            writeRuns();
        }
        int run = unwritten;
        runs[run] = start;
        runs[run + 1] = count;
        runs[run + 2] = required;
        runs[run + 3] = min;
        runs[run + 4] = max;
        runs[run + 5] = kind;
        unwritten = run + RUN;
        used += 2 * CELLS * count;
        return start / 2;
    }

    /** A value that was drawn in bulk. */
    public final int bulkValue(int index) {
        return bulk[index];
    }

    private void writeRuns() {
        for (int run = 0; run < unwritten; run += RUN) {
            int start = runs[run];
            for (int i = 0; i < runs[run + 1]; i++) {
                write((start + 2 * i) * CELLS, Kind.BOOLEAN.code, 1, i < runs[run + 2] ? 1 : 0, 1);
                write((start + 2 * i + 1) * CELLS, runs[run + 5], bulk[start / 2 + i], runs[run + 3], runs[run + 4]);
            }
        }
        unwritten = 0;
    }

    private void write(int cell, int kind, long value, long min, long max) {
        long[] all = cells;
        all[cell + 3] = kind;
        all[cell] = value;
        all[cell + 1] = min;
        all[cell + 2] = max;
    }

    private void grow() {
        if (cells.length >= MAX_CHOICES * CELLS) {
            throw new Discard("an input of more than " + MAX_CHOICES + " choices");
        }
        cells = Arrays.copyOf(cells, 2 * cells.length);
    }
}
