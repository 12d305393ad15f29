package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.InputSource;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Simplicity;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Goes through every tape that a property can read, like an odometer, for as long as they seem to be few. */
final class Enumeration implements InputSource {
    /** A tape with more open choices than this is taken to be one of endlessly many. */
    private static final int MAX_OPEN_CHOICES = 48;

    private final long limit;
    private final Dice simplest;
    private @Nullable Choices prefix = Choices.NONE;
    private long done;
    private boolean partial;
    private boolean complete;

    Enumeration(long limit, long seed) {
        this.limit = limit;
        this.simplest = new PlannedDice(seed) {
            @Override
            boolean advance() {
                return true;
            }

            @Override
            int level(int count) {
                return 0;
            }

            /** A wide uniform range has no lean, not even on the first try. */
            @Override
            protected long uniform(long min, long max, Tape drawn) {
                return Long.compareUnsigned(max - min, limit) < 0
                        ? Simplicity.simplest(Kind.INTEGER, min, max)
                        : super.uniform(min, max, drawn);
            }
        };
    }

    @Override
    public boolean prepare(Tape tape) {
        if (prefix != null) {
            tape.dissect(prefix, simplest);
        }
        return prefix != null;
    }

    /** Whether every input was tried. */
    boolean isComplete() {
        return complete && !partial;
    }

    /** Learns what the try read. */
    void advance(Tape tape) {
        Choices asked = Objects.requireNonNull(prefix);
        prefix = null;
        done++;
        partial |= tape.isPartial();
        Choices read = tape.choices();
        int last = -1;
        int open = 0;
        for (int i = 0; i < read.size(); i++) {
            // The odometer counts on each new choice starting at its simplest, and on the old ones being read back.
            if (read.value(i) != (i < asked.size() ? asked.value(i) : read.simplest(i))) {
                return;
            }
            open += read.min(i) == read.max(i) ? 0 : 1;
            last = next(read, i) == read.simplest(i) && width(read, i) <= limit ? last : i;
        }
        if (read.size() < asked.size() || open > MAX_OPEN_CHOICES) {
            return;
        }
        complete = last < 0;
        if (!complete && done < limit && new Estimate(read, tape.spans()).of(0, read.size(), -1, 0) <= limit) {
            prefix = read.slice(0, last + 1).with(last, next(read, last));
        }
    }

    private static long next(Choices read, int index) {
        return read.value(index) == read.max(index) ? read.min(index) : read.value(index) + 1;
    }

    private static double width(Choices read, int index) {
        long span = read.max(index) - read.min(index);
        return span == 0 ? 1 : span < 0 || read.kind(index) == Kind.FLOAT ? 0x1p64 : span + 1.0;
    }

    /** How many tapes there are at least, if one value's choices do not depend on another's. */
    private static final class Estimate {
        private final Choices read;
        private final List<Span> spans;
        private int cursor;

        Estimate(Choices read, List<Span> spans) {
            this.read = read;
            this.spans = spans;
        }

        /** Independent parts multiply. Another alternative, or a list that ends sooner, adds one each. */
        double of(int start, int end, int depth, int label) {
            double product = 1;
            double others = 0;
            int at = start;
            while (at < end || hasChild(at, depth)) {
                if (hasChild(at, depth)) {
                    Span child = spans.get(cursor++);
                    if (child.label() == Span.ELEMENT && child.length() > 0) {
                        others += product * (width(read, at) - 1);
                    }
                    product *= of(child.start(), child.end(), child.depth(), child.label());
                    at = child.end();
                } else {
                    if (at != start || depth < 0 || (label != Span.ELEMENT && read.kind(at) != Kind.PICK)) {
                        product *= width(read, at);
                    } else if (label != Span.ELEMENT) {
                        others += width(read, at) - 1;
                    }
                    at++;
                }
            }
            return product + others;
        }

        private boolean hasChild(int at, int depth) {
            return cursor < spans.size()
                    && spans.get(cursor).start() == at
                    && spans.get(cursor).depth() == depth + 1;
        }
    }
}
