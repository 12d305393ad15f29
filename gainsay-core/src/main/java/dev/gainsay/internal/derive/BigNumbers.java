package dev.gainsay.internal.derive;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The plans for {@link BigInteger} and {@link BigDecimal}. A null bound is no bound. */
public final class BigNumbers {
    private static final int LIMB_BITS = 62;
    private static final Weights MOSTLY_SMALL = new Weights(4, 1);
    private static final BigInteger LEAST_LONG = BigInteger.valueOf(Long.MIN_VALUE);
    private static final BigInteger GREATEST_LONG = BigInteger.valueOf(Long.MAX_VALUE);
    private static final int[] USUAL_SCALES = {0, 0, 1, 2, 2, 2, 3, 4};
    private static final int MAX_SCALE = 20;

    private BigNumbers() {}

    public static Plan<BigInteger> integers(@Nullable BigInteger min, @Nullable BigInteger max) {
        return DirectValue.spanned(BigInteger.class, tape -> integer(tape, min, max, null));
    }

    /** Decimals with up to {@code maxScale} places, or with as many as the bounds need if that is negative. */
    public static Plan<BigDecimal> decimals(@Nullable BigDecimal min, @Nullable BigDecimal max, int maxScale) {
        int most = maxScale >= 0
                ? maxScale
                : Math.max(MAX_SCALE, Math.max(min == null ? 0 : min.scale(), max == null ? 0 : max.scale()));
        int least = IntStream.rangeClosed(0, most)
                .filter(scale -> min == null
                        || max == null
                        || min.setScale(scale, RoundingMode.CEILING).compareTo(max) <= 0)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No decimal of at most " + most + " places lies from "
                        + min + " to " + max + ": widen the range."));
        return DirectValue.spanned(BigDecimal.class, tape -> {
            BigDecimal wanted = tape.wanted(BigDecimal.class);
            Chance chance = tape.chance();
            int usual = chance == null
                    ? 0
                    : chance.oneIn(8) ? chance.below(most + 1) : USUAL_SCALES[chance.below(USUAL_SCALES.length)];
            int scale = (int)
                    (wanted == null
                            ? tape.integer(least, most, usual)
                            : tape.decided(least, most, Math.max(least, Math.min(most, wanted.scale()))));
            return new BigDecimal(
                    integer(
                            tape,
                            unscaled(min, scale, RoundingMode.CEILING),
                            unscaled(max, scale, RoundingMode.FLOOR),
                            unscaled(wanted, scale, RoundingMode.HALF_UP)),
                    scale);
        });
    }

    private static @Nullable BigInteger unscaled(@Nullable BigDecimal bound, int scale, RoundingMode rounding) {
        return bound == null ? null : bound.setScale(scale, rounding).unscaledValue();
    }

    /** A distance from the bound nearest zero: one long, or a sign and limbs with the most significant first. */
    private static BigInteger integer(
            Tape tape, @Nullable BigInteger min, @Nullable BigInteger max, @Nullable BigInteger wanted) {
        BigInteger origin = clamp(BigInteger.ZERO, min, max);
        BigInteger low = min == null ? null : min.subtract(origin);
        BigInteger high = max == null ? null : max.subtract(origin);
        BigInteger least = clamp(LEAST_LONG, low, high);
        BigInteger greatest = clamp(GREATEST_LONG, low, high);
        if ((least.equals(low) && greatest.equals(high)) || tape.pick(MOSTLY_SMALL) == 0) {
            BigInteger distance = wanted == null ? null : wanted.subtract(origin);
            return origin.add(BigInteger.valueOf(
                    distance != null && distance.equals(clamp(distance, least, greatest))
                            ? tape.decided(least.longValue(), greatest.longValue(), distance.longValue())
                            : tape.integer(least.longValue(), greatest.longValue())));
        }
        boolean negative = tape.flag(0.4) ? least.signum() < 0 : greatest.signum() == 0;
        BigInteger bound = negative ? low : high;
        int most = bound == null ? 4 : Math.max(2, bound.bitLength() / LIMB_BITS + 1);
        BigInteger magnitude = BigInteger.ZERO;
        tape.open(Span.LIST);
        int planned = tape.plannedSize(2, most);
        for (int i = 0; tape.more(i, planned, 2, most); i++) {
            magnitude = magnitude.shiftLeft(LIMB_BITS).add(BigInteger.valueOf(tape.integer(0, (1L << LIMB_BITS) - 1)));
            tape.close();
        }
        tape.close();
        return origin.add(clamp(negative ? magnitude.negate() : magnitude, low, high));
    }

    private static BigInteger clamp(BigInteger value, @Nullable BigInteger min, @Nullable BigInteger max) {
        BigInteger raised = min == null ? value : value.max(min);
        return max == null ? raised : raised.min(max);
    }
}
