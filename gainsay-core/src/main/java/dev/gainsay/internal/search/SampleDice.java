package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import org.jspecify.annotations.Nullable;

/** The distribution that a property's generators have of their own: it ends recursion early, and fills a range of sizes. */
public class SampleDice extends Dice {
    /** A range of sizes up to this wide was chosen on purpose, so all of it is used. */
    static final int WIDEST_SIZES = 1000;

    /** Of a range up to this wide, the two greatest sizes are tried now and then. */
    static final int WIDEST_EDGES = 1 << 16;

    private int scale = 8;

    public SampleDice(long seed) {
        super(seed);
    }

    @Override
    public void typicalSize(int size) {
        super.typicalSize(size);
        scale = size;
    }

    @Override
    protected boolean isPlain() {
        return getClass() == SampleDice.class;
    }

    /** A value that was told to stop and recursed all the same gets another alternative next time. */
    @Override
    protected final int pick(int count, @Nullable Weights weights, Tape drawn) {
        if (wantsSimplest(drawn)) {
            return 0;
        }
        return hasRecursedEnough(drawn) ? drawn.nesting().cutOff() % count : alternative(count, weights);
    }

    boolean wantsSimplest(Tape drawn) {
        return false;
    }

    int alternative(int count, @Nullable Weights weights) {
        return weights == null ? chance().below(count) : weights.draw(chance());
    }

    @Override
    protected final int size(int min, int max, Tape drawn) {
        if (min == max) {
            fixedLength(min, drawn);
        }
        return min == max || wantsSimplest(drawn) || hasRecursedEnough(drawn) ? min : length(min, max, drawn);
    }

    /** Learns that a sequence starts whose bounds leave no choice of length. */
    void fixedLength(int length, Tape drawn) {}

    int length(int min, int max, Tape drawn) {
        Chance chance = chance();
        if (drawn.nesting().isInSequence()) {
            return (int) Math.min(max, (long) min + chance.early(chance.oneIn(16) ? 4 * scale : 12));
        } else if (max - min <= WIDEST_SIZES && chance.oneIn(4)) {
            return chance.oneIn(8) ? max : min + chance.below(max - min + 1);
        } else if (max - min > WIDEST_SIZES && max - min <= WIDEST_EDGES && chance.oneIn(128)) {
            return max - chance.below(2);
        }
        // Else nearly a third of the tries would be spent on the one empty list.
        int size = super.size(min, max, drawn);
        return size > min ? size : super.size(min, max, drawn);
    }

    /** The more choices a recursive value has taken, the likelier it is to stop. */
    private boolean hasRecursedEnough(Tape drawn) {
        return drawn.depth() > 1
                && drawn.nesting().recursesPast(Math.min(40, 4 + scale), drawn.size() - chance().below(24 * scale));
    }
}
