package dev.gainsay.internal.tape;

import org.jspecify.annotations.Nullable;

/**
 * The random distribution of choices, which leans to edges, small values and values already on the tape. A phase of a
 * search that wants other values overrides what it draws differently.
 */
public class Dice {
    /** Past either limit the dice answer as simply as they can, which ends recursion. */
    private static final int ROOMY_DEPTH = 24;

    private static final int ROOMY_CHOICES = 4096;
    private static final double[] FLOAT_EDGES = {
        0.0,
        -0.0,
        1,
        -1,
        0.5,
        0.1,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MAX_VALUE,
        -Double.MAX_VALUE,
        Double.MIN_VALUE,
        Double.MIN_NORMAL,
        Float.MAX_VALUE,
        0x1p31,
        0x1p53,
        0x1p63
    };

    private final Chance chance;
    private @Nullable Hints hints;
    private int typicalSize = 8;

    public Dice(long seed) {
        chance = new Chance(seed);
    }

    public final Chance chance() {
        return chance;
    }

    public void follow(@Nullable Hints hints) {
        this.hints = hints;
    }

    /** Sets about how many elements a sequence has beyond its least. */
    public void typicalSize(int size) {
        typicalSize = size;
    }

    /**
     * Whether these dice draw numbers, flags and characters as this class does with no hints. A tape then skips the virtual calls, which
     * the JIT compiler does not inline once it has seen the dice of several phases.
     */
    protected boolean isPlain() {
        return false;
    }

    private long plainInteger(long min, long max, Tape drawn) {
        return drawn.integers.draw(min, max, chance);
    }

    /** Whether a rejected value is drawn again, and a plan's own idea of a likely value is followed. */
    protected boolean isRandom() {
        return true;
    }

    protected int pick(int count, @Nullable Weights weights, Tape drawn) {
        return isCrowded(drawn) ? 0 : weights == null ? chance.below(count) : weights.draw(chance);
    }

    protected boolean flag(double probability, Tape drawn) {
        return chance.fraction() < probability;
    }

    protected long uniform(long min, long max, Tape drawn) {
        return chance.between(min, max);
    }

    /** An integer for which the plan has a likely value of its own. */
    protected long suggested(long min, long max, long suggestion, Tape drawn) {
        long hinted = hints == null || !chance.oneIn(2) ? suggestion : hints.integer(chance, suggestion);
        return Math.max(min, Math.min(max, hinted >= min && hinted <= max ? hinted : suggestion));
    }

    protected long integer(long min, long max, Tape drawn) {
        long value = plainInteger(min, max, drawn);
        if (hints != null) {
            long hinted = hints.integer(chance, value);
            value = hinted >= min && hinted <= max ? hinted : value;
        }
        return value;
    }

    protected double real(double min, double max, boolean nan, Tape drawn) {
        double value = switch (chance.below(10)) {
            case 0 -> FLOAT_EDGES[chance.below(FLOAT_EDGES.length)];
            case 1 -> chance.oneIn(2) ? min : max;
            case 2, 3 -> chance.below(21) - 8;
            case 4 -> (chance.below(2001) - 1000) / (chance.oneIn(2) ? 10.0 : 8.0);
            case 5 -> Double.longBitsToDouble(drawn.earlier(Kind.FLOAT, chance, 0));
            case 6 ->
                chance.oneIn(3)
                        ? Float.intBitsToFloat((int) chance.bits() >>> (chance.oneIn(3) ? 9 : 0))
                        : Double.longBitsToDouble(chance.bits() >>> (chance.oneIn(5) ? 12 : 0));
            default -> Math.scalb(chance.fraction() * 2 - 1, chance.below(24) - 6);
        };
        if (hints != null) {
            value = hints.real(chance, value);
        }
        if (Tape.fits(value, min, max, nan)) {
            return value;
        }
        double share = chance.fraction();
        double between = Math.max(min, -Double.MAX_VALUE) * (1 - share) + Math.min(max, Double.MAX_VALUE) * share;
        return Math.max(min, Math.min(max, between));
    }

    protected int codePoint(int min, int max, Tape drawn) {
        int value = drawn.codePoints.draw(min, max, chance.bits());
        if (hints != null) {
            value = hints.codePoint(chance, value);
        }
        return value >= min && value <= max ? value : min + chance.below(max - min + 1);
    }

    /** Whether the input is so large or deep that sequences end at once. */
    protected boolean isCrowded(Tape drawn) {
        return isDeep(drawn) || drawn.crowd() > ROOMY_CHOICES;
    }

    /** Whether elements that take so many choices leave an input short of crowded. */
    static boolean hasRoom(Tape drawn, int choices) {
        return drawn.depth() < ROOMY_DEPTH && drawn.crowd() + choices < ROOMY_CHOICES;
    }

    protected static boolean isDeep(Tape drawn) {
        return drawn.depth() > ROOMY_DEPTH;
    }

    /** A value of the given class that the dice want read next, or null: see {@link Tape#wanted}. */
    protected @Nullable Object whole(Class<?> type) {
        return null;
    }

    protected int size(int min, int max, Tape drawn) {
        int extra = chance.oneIn(32) ? chance.below(8 * typicalSize + 1) : chance.early(4 * typicalSize + 2);
        return (int) Math.min(max, (long) min + extra);
    }

    @Nullable
    String text() {
        return hints == null ? null : hints.text(chance);
    }
}
