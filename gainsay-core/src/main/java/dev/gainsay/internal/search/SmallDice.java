package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.InputSource;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Simplicity;
import dev.gainsay.internal.tape.Tape;

/** Short sequences from a handful of values, so that repeats are common. */
final class SmallDice extends SampleDice implements InputSource {
    private final int count;
    private int inputs;
    private int variety = 2;

    /** Whether the handful lies anywhere, and not just next to zero. */
    private boolean scattered;

    /** The inputs grow over the first {@code count}. */
    SmallDice(long seed, int count) {
        super(seed);
        this.count = count;
    }

    @Override
    public boolean prepare(Tape tape) {
        double progress = Math.min(1, (double) inputs++ / count);
        variety = 2 + chance().below(2 + (int) (4 * progress));
        scattered = chance().oneIn(4);
        typicalSize(1 + (int) (3 * progress));
        tape.roll(this);
        return true;
    }

    @Override
    int length(int min, int max, Tape drawn) {
        return (int) Math.min(
                max, (long) min + chance().below(drawn.nesting().isInSequence() ? variety + 1 : 2 * variety + 1));
    }

    @Override
    protected long integer(long min, long max, Tape drawn) {
        long step = chance().below(variety);
        long value = scattered
                ? drawn.earlierInteger(chance().bits())
                : Simplicity.simplest(Kind.INTEGER, min, max) + (step == 3 ? -1 : step);
        boolean fresh = scattered && (step == 0 || value == 0);
        return !fresh && value >= min && value <= max ? value : super.integer(min, max, drawn);
    }

    @Override
    protected double real(double min, double max, boolean nan, Tape drawn) {
        double value = chance().below(variety);
        return !scattered && Tape.fits(value, min, max, nan) ? value : super.real(min, max, nan, drawn);
    }

    @Override
    protected int codePoint(int min, int max, Tape drawn) {
        int value = (min <= 'a' && max >= 'a' ? 'a' : min) + chance().below(variety);
        return !scattered && value <= max ? value : super.codePoint(min, max, drawn);
    }
}
