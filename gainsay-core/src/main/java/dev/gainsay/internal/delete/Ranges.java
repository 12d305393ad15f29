package dev.gainsay.internal.delete;

import java.util.Arrays;
import java.util.stream.IntStream;

/** An immutable set of positions, held as runs, so that half of a million lines costs two numbers. */
public final class Ranges {
    /** The start and the end (exclusive) of each run, strictly ascending. */
    private final int[] bounds;

    private Ranges(int[] bounds) {
        this.bounds = bounds;
    }

    public static Ranges of(int from, int to) {
        return new Ranges(from < to ? new int[] {from, to} : new int[0]);
    }

    public int runs() {
        return bounds.length / 2;
    }

    public int from(int run) {
        return bounds[2 * run];
    }

    public int to(int run) {
        return bounds[2 * run + 1];
    }

    public int size() {
        int size = 0;
        for (int run = 0; run < runs(); run++) {
            size += to(run) - from(run);
        }
        return size;
    }

    public IntStream positions() {
        return IntStream.range(0, runs()).flatMap(run -> IntStream.range(from(run), to(run)));
    }

    public Ranges minus(Ranges other) {
        var rest = new Builder();
        int next = 0;
        for (int run = 0; run < runs(); run++) {
            int at = from(run);
            while (next < other.runs() && other.from(next) < to(run)) {
                rest.add(at, other.from(next));
                at = Math.max(at, other.to(next));
                if (at > to(run)) {
                    break;
                }
                next++;
            }
            rest.add(at, to(run));
        }
        return rest.build();
    }

    /** The members that are the so-manieth of this set: of {@code {4, 7, 9}}, ranks {@code {0, 2}} are {@code {4, 9}}. */
    public Ranges at(Ranges ranks) {
        var members = new Builder();
        int run = 0;
        int before = 0;
        for (int wanted = 0; wanted < ranks.runs(); wanted++) {
            for (int rank = ranks.from(wanted); rank < ranks.to(wanted); ) {
                int after = before + to(run) - from(run);
                if (rank < after) {
                    int end = Math.min(after, ranks.to(wanted));
                    members.add(from(run) + rank - before, from(run) + end - before);
                    rank = end;
                } else {
                    before = after;
                    run++;
                }
            }
        }
        return members.build();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Ranges ranges && Arrays.equals(bounds, ranges.bounds);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bounds);
    }

    @Override
    public String toString() {
        return Arrays.toString(bounds);
    }

    /** Gathers runs, in the order of their starts. Empty ones are ignored, and those that touch are joined. */
    public static final class Builder {
        private int[] bounds = new int[8];
        private int length;

        public Builder add(int from, int to) {
            if (from >= to) {
                return this;
            }
            if (length > 0 && from <= bounds[length - 1]) {
                bounds[length - 1] = Math.max(to, bounds[length - 1]);
                return this;
            }
            if (length == bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * length);
            }
            bounds[length++] = from;
            bounds[length++] = to;
            return this;
        }

        public Ranges build() {
            return new Ranges(Arrays.copyOf(bounds, length));
        }
    }
}
