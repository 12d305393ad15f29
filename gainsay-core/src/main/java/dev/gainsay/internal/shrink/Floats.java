package dev.gainsay.internal.shrink;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Lowers a float to a small whole number if it can, and otherwise to a short decimal. */
final class Floats {
    private static final double EXACT_UP_TO = 0x1p53;

    private Floats() {}

    static void lower(double current, java.util.function.DoubleFunction<ShrinkGate.Reply> set) {
        double value = current;
        for (double plainer : new double[] {
            1, -1, Double.MAX_VALUE, -Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
        }) {
            if ((Math.abs(plainer) == 1 || !Double.isFinite(value))
                    && set.apply(plainer).accepted()) {
                value = plainer;
            }
        }
        if (!Double.isFinite(value)) {
            return;
        }
        if (value != Math.rint(value)) {
            for (double whole : new double[] {Math.floor(value), Math.ceil(value)}) {
                value = set.apply(whole).accepted() ? whole : value;
            }
        }
        value = set.apply(-value).accepted() ? -value : value;
        double sign = Math.signum(value);
        if (value != Math.rint(value)) {
            shorten(value, set);
        } else if (Math.abs(value) <= EXACT_UP_TO
                || set.apply(sign * EXACT_UP_TO).accepted()) {
            MagnitudeSearch.lower((long) Math.min(Math.abs(value), EXACT_UP_TO), whole -> set.apply(sign * whole));
        } else {
            long floor = Double.doubleToLongBits(EXACT_UP_TO);
            MagnitudeSearch.lower(
                    Double.doubleToLongBits(Math.abs(value)) - floor,
                    above -> set.apply(sign * Double.longBitsToDouble(floor + above)));
        }
    }

    /** Keeps as few decimal places as it can, then lowers the digits: 12.3456 to 12.3, and on to 0.1 or 0.5. */
    private static void shorten(double value, java.util.function.DoubleFunction<ShrinkGate.Reply> set) {
        BigDecimal exact = BigDecimal.valueOf(value);
        for (double plain : new double[] {0.1, 0.5}) {
            if (set.apply(Math.copySign(plain, value)).accepted()) {
                exact = BigDecimal.valueOf(Math.copySign(plain, value));
                break;
            }
        }
        int places = Math.max(1, exact.scale() - exact.precision() + 1);
        while (places < exact.scale()
                && !set.apply(exact.setScale(places, RoundingMode.DOWN).doubleValue())
                        .accepted()) {
            places++;
        }
        int scale = places;
        long digits = exact.setScale(scale, RoundingMode.DOWN).unscaledValue().longValue();
        MagnitudeSearch.lower(
                Math.abs(digits),
                lower -> set.apply(
                        BigDecimal.valueOf(Long.signum(digits) * lower, scale).doubleValue()));
    }
}
