package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.InputSource;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Simplicity;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import org.jspecify.annotations.Nullable;

/** Dice that answer each choice with one of its few telling values, its levels. A subclass says which. */
abstract class PlannedDice extends SampleDice implements InputSource {
    /** A range of up to this many values has them all as levels. */
    static final int MAX_LEVELS = 16;

    private static final int INTEGER_EDGES = 7;
    private static final int SIZE_EDGES = 4;

    /** What {@link #level} answers to leave a choice to chance. */
    static final int ANY = -1;

    /** For {@link #keepModest}. */
    private static final double RARE = 0.3;

    private static final int MODEST_DEPTH = 10;
    private static final int MODEST_CHOICES = 256;

    private boolean modest;

    PlannedDice(long seed) {
        super(seed);
        typicalSize(1);
    }

    /**
     * For inputs that may be built from any class of a library. There a rare flag asks for something costly, and to take
     * the same constructor at every level never ends. So rare flags are left to chance, and deep or late parts are simple.
     */
    void keepModest() {
        modest = true;
    }

    @Override
    boolean wantsSimplest(Tape drawn) {
        return modest && (drawn.depth() > MODEST_DEPTH || drawn.size() > MODEST_CHOICES);
    }

    /** Moves to the next input, if there is one that may differ from those so far. */
    abstract boolean advance();

    @Override
    public boolean prepare(Tape tape) {
        boolean more = advance();
        if (more) {
            tape.roll(this);
        }
        return more;
    }

    /** One of so many levels, of which 0 is the simplest, or {@link #ANY}. */
    abstract int level(int count);

    @Override
    protected boolean isRandom() {
        return false;
    }

    @Override
    int alternative(int count, @Nullable Weights weights) {
        int level = level(count);
        return level == ANY ? super.alternative(count, weights) : level;
    }

    @Override
    int length(int min, int max, Tape drawn) {
        return min + Math.max(0, level(Math.min(SIZE_EDGES - 1, max - min) + 1));
    }

    @Override
    protected boolean flag(double probability, Tape drawn) {
        return (modest && probability < RARE) ? super.flag(probability, drawn) : alternative(2, null) == 1;
    }

    @Override
    protected long suggested(long min, long max, long suggestion, Tape drawn) {
        return integer(min, max, drawn);
    }

    @Override
    protected long integer(long min, long max, Tape drawn) {
        long origin = Simplicity.simplest(Kind.INTEGER, min, max);
        if (Long.compareUnsigned(max - min, MAX_LEVELS) < 0) {
            int count = (int) (max - min + 1);
            return min + (origin - min + alternative(count, null)) % count;
        }
        return switch (level(INTEGER_EDGES)) {
            case 0 -> origin;
            case 1 -> origin < max ? origin + 1 : origin - 2;
            case 2 -> origin > min ? origin - 1 : origin + 2;
            case 3 -> max;
            case 4 -> min;
            case 5 -> max - 1;
            case 6 -> min + 1;
            default -> super.integer(min, max, drawn);
        };
    }

    @Override
    protected double real(double min, double max, boolean nan, Tape drawn) {
        double origin = Double.longBitsToDouble(
                Simplicity.simplest(Kind.FLOAT, Double.doubleToLongBits(min), Double.doubleToLongBits(max)));
        double[] edges = {
            origin,
            origin + 1,
            origin - 1,
            max,
            min,
            Math.nextDown(max),
            Math.nextUp(min),
            Math.nextUp(origin),
            -0.0,
            Double.NaN
        };
        int level = level(edges.length);
        return level != ANY && Tape.fits(edges[level], min, max, nan) ? edges[level] : super.real(min, max, nan, drawn);
    }

    @Override
    protected int codePoint(int min, int max, Tape drawn) {
        int[] edges = {(int) Simplicity.simplest(Kind.CODE_POINT, min, max), ' ', '0', max, min, max - 1, min + 1};
        int level = level(edges.length);
        return level != ANY && edges[level] >= min && edges[level] <= max
                ? edges[level]
                : super.codePoint(min, max, drawn);
    }
}
