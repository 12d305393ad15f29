package dev.gainsay.internal.search;

import dev.gainsay.internal.constants.CodeConstants;
import dev.gainsay.internal.tape.InputSource;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Makes sequences as long as a constant of the code, and one longer: a batch of 500, a page of 100, a name of 255. One
 * of over a thousand is tried whatever the code says. Each length goes to the outermost sequences, and then to those
 * inside them, if there are any.
 */
final class LongDice extends SampleDice implements InputSource {
    private static final int ALWAYS = 1100;

    /** Chance makes the lengths below this. */
    private static final int SHORTEST = 12;

    /** Any constant up to here may be a size. One up to {@link #LONGEST} is, if the code sets it against one. */
    private static final int LONGEST_GUESSED = 2048;

    private static final int LONGEST = 1 << 14;
    private static final int MAX_LENGTHS = 13;
    private static final int MAX_ELEMENTS = 40_000;
    private static final int MAX_CHOICES = 1 << 17;

    private final Deque<Integer> lengths;
    private final long timeoutNanos;
    private int length;

    /** How many sequences lie around those that are to be long. */
    private int level;

    private boolean sawInner;
    private boolean sawRoom = true;
    private long startedAt;

    LongDice(long seed, CodeConstants constants, Duration timeout) {
        super(seed);
        typicalSize(1);
        timeoutNanos = timeout.toNanos();
        Set<Integer> wanted = new LinkedHashSet<>(List.of(ALWAYS));
        addLengths(constants.sizes(), LONGEST, wanted);
        addLengths(constants.values(), LONGEST_GUESSED, wanted);
        lengths = new ArrayDeque<>(new TreeSet<>(wanted));
    }

    private static void addLengths(List<Object> constants, int longest, Set<Integer> wanted) {
        int elements = 0;
        for (Object constant : constants) {
            if (constant instanceof Long size && size >= SHORTEST && size <= longest) {
                elements += 2 * size.intValue();
                if (wanted.size() < MAX_LENGTHS && elements <= MAX_ELEMENTS) {
                    wanted.addAll(List.of(size.intValue(), size.intValue() + 1));
                }
            }
        }
    }

    @Override
    public boolean prepare(Tape tape) {
        if (level == 0 && sawInner) {
            level = 1;
        } else if (lengths.isEmpty() || !sawRoom || mayTimeOut(lengths.element())) {
            return false;
        } else {
            length = lengths.remove();
            level = 0;
            sawRoom = false;
        }
        sawInner = false;
        startedAt = System.nanoTime();
        tape.roll(this);
        return true;
    }

    /** Quadratic code is not wrong, so it is not given an input on which it would be reported as never ending. */
    private boolean mayTimeOut(int next) {
        double growth = (double) next / length;
        return next > LONGEST_GUESSED + 1 && (System.nanoTime() - startedAt) * growth * growth > timeoutNanos / 2.0;
    }

    @Override
    int length(int min, int max, Tape drawn) {
        int around = drawn.nesting().sequences();
        sawInner |= around == 1;
        sawRoom |= max > length;
        // Elements that are texts are long enough to differ, as those of a set must.
        int usual = drawn.nesting().label() == Span.TEXT ? 6 : 1;
        return Math.max(min, Math.min(max, around == level ? length : usual));
    }

    @Override
    protected long integer(long min, long max, Tape drawn) {
        return chance().oneIn(8) ? super.integer(min, max, drawn) : chance().between(min, max);
    }

    /** One {@code char} each, so that a text's length is the one that was planned. */
    @Override
    protected int codePoint(int min, int max, Tape drawn) {
        return super.codePoint(min, Math.max(min, Math.min(max, Character.MAX_VALUE)), drawn);
    }

    @Override
    protected boolean isCrowded(Tape drawn) {
        return drawn.nesting().sequences() > 2 ? super.isCrowded(drawn) : drawn.size() > MAX_CHOICES || isDeep(drawn);
    }
}
