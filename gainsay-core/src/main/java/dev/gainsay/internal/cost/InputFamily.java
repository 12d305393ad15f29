package dev.gainsay.internal.cost;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Inputs of one form at every size: each outermost sequence is that long and follows a pattern, and the seed decides all
 * else alike at every size.
 *
 * @param redraws whether a generator may draw at random for itself, as a filter does
 */
public record InputFamily(Pattern pattern, long seed, boolean redraws) {
    /** What the elements of a sequence are, the simplest first. */
    public enum Pattern {
        EQUAL,
        RISING,
        FALLING,
        ALTERNATING,
        LAST_DIFFERS,
        RISING_THEN_FALLING,
        GREATEST,
        FEW,
        SHUFFLED;

        static final List<Pattern> OF_TWO_VALUES = List.of(ALTERNATING, LAST_DIFFERS, FEW);
    }

    /** What sets the parts of a text apart, in a pattern of two values. */
    private static final String SEPARATORS = "b ,0\n/.<(A";

    private static final int LETTERS = 26;
    private static final int INNER_LENGTH = 3;
    private static final int MAX_DEPTH = 12;

    /** Serves one trial. */
    public Dice dice(int size) {
        return new Member(size);
    }

    private final class Member extends Dice {
        private final int size;
        private int outerChoices;
        private int index;
        private int innerLetters;
        private long innerRank;

        Member(int size) {
            super(seed);
            this.size = size;
        }

        /** The place of the next element among all, from 0 up to the size. */
        private long rank() {
            int at = index++ % size;
            return switch (pattern) {
                case EQUAL -> 0;
                case RISING -> at;
                case FALLING -> size - 1 - at;
                case ALTERNATING -> at % 2;
                case LAST_DIFFERS -> at == size - 1 ? 1 : 0;
                case RISING_THEN_FALLING -> Math.min(2 * at, 2 * (size - at) - 1);
                case GREATEST -> size - 1;
                case FEW -> Chance.mix(seed + index) & 1;
                case SHUFFLED -> Math.floorMod(Chance.mix(seed + index), size);
            };
        }

        /** Within a sequence it is the same for every element. */
        private Chance stable(Tape drawn) {
            return new Chance(seed + (drawn.nesting().isInSequence() ? -drawn.depth() : ++outerChoices));
        }

        private long spread(long rank, long origin, long max) {
            double room = (double) max - (double) origin + 1;
            boolean fits = room >= size || Pattern.OF_TWO_VALUES.contains(pattern);
            return Math.min(max, origin + (fits ? rank : (long) ((double) rank * room / size)));
        }

        @Override
        protected long integer(long min, long max, Tape drawn) {
            if (pattern == Pattern.GREATEST && (redraws || drawn.nesting().isInSequence())) {
                return max;
            } else if (drawn.nesting().isInSequence()) {
                return spread(rank(), min > 0 || max <= 0 ? min : 0, max);
            }
            long[] likely = {size, size, size, 0, 1, 2, size / 2, -1};
            return Math.max(min, Math.min(max, likely[stable(drawn).below(likely.length)]));
        }

        @Override
        protected long uniform(long min, long max, Tape drawn) {
            return integer(min, max, drawn);
        }

        @Override
        protected long suggested(long min, long max, long suggestion, Tape drawn) {
            return integer(min, max, drawn);
        }

        @Override
        protected double real(double min, double max, boolean nan, Tape drawn) {
            double origin = min > 0 || max <= 0 ? Math.max(min, -Double.MAX_VALUE) : 0;
            return Math.min(max, origin + (double) integer(0, size, drawn) * Math.min(1, (max - origin) / size));
        }

        /** A text within a list spells its rank, so that texts too are equal or in order. */
        @Override
        protected int codePoint(int min, int max, Tape drawn) {
            int first = min <= 'a' && max >= 'a' ? 'a' : min;
            int last = Math.min(max, first + LETTERS - 1);
            if (drawn.nesting().sequences() > 1) {
                innerRank = innerLetters == 0 ? rank() : innerRank;
                long digits = innerRank / (long) Math.pow(LETTERS, Math.max(0, INNER_LENGTH - ++innerLetters));
                return Math.min(last, first + (int) (digits % LETTERS));
            }
            long rank = drawn.nesting().isInSequence() ? rank() : 0;
            int separator = SEPARATORS.charAt(Math.floorMod(seed, SEPARATORS.length()));
            return rank == 1 && Pattern.OF_TWO_VALUES.contains(pattern) && separator >= min && separator <= max
                    ? separator
                    : (int) spread(rank, first, last);
        }

        @Override
        protected int size(int min, int max, Tape drawn) {
            boolean inner = drawn.nesting().isInSequence();
            innerLetters = 0;
            index = inner ? index : 0;
            int wanted = inner ? INNER_LENGTH : stable(drawn).oneIn(6) && !redraws ? 1 : size;
            return Math.max(min, Math.min(max, wanted));
        }

        @Override
        protected int pick(int count, @Nullable Weights weights, Tape drawn) {
            if (isCrowded(drawn)) {
                return 0;
            } else if (redraws && drawn.nesting().isInSequence()) {
                return (int) spread(rank(), 0, count - 1);
            }
            return weights == null ? stable(drawn).below(count) : weights.draw(stable(drawn));
        }

        /** What is unlikely, such as a null, never happens. */
        @Override
        protected boolean flag(double probability, Tape drawn) {
            return probability >= 0.5
                    && (drawn.nesting().isInSequence()
                            ? rank() % 2 == 1
                            : stable(drawn).fraction() < probability);
        }

        @Override
        protected boolean isRandom() {
            return redraws;
        }

        @Override
        protected boolean isCrowded(Tape drawn) {
            return drawn.depth() > MAX_DEPTH;
        }
    }
}
