package dev.gainsay.internal.tape;

/** The order of single choices: the contract's "simpler means". */
public final class Simplicity {
    private static final String ASCII = ascii();

    private Simplicity() {}

    /** The simplest value of a kind within bounds. */
    public static long simplest(Kind kind, long min, long max) {
        return switch (kind) {
            case FLOAT ->
                Double.doubleToLongBits(simplestFloat(Double.longBitsToDouble(min), Double.longBitsToDouble(max)));
            case CODE_POINT -> simplestCodePoint(min, max);
            default -> Math.max(min, Math.min(max, 0));
        };
    }

    /** Negative when {@code a} is simpler than {@code b}. */
    public static int compare(Kind kind, long a, long b) {
        return switch (kind) {
            case FLOAT -> compareFloats(Double.longBitsToDouble(a), Double.longBitsToDouble(b));
            case CODE_POINT -> Integer.compare(rank((int) a), rank((int) b));
            default -> {
                int magnitudes = Long.compareUnsigned(Math.abs(a), Math.abs(b));
                yield magnitudes != 0 ? magnitudes : Long.compare(b, a);
            }
        };
    }

    /** A code point's place: lower case from {@code a}, upper case, digits, other ASCII, then the rest ascending. */
    public static int rank(int codePoint) {
        return codePoint < ASCII.length() ? ASCII.indexOf(codePoint) : codePoint;
    }

    /** The inverse of {@link #rank}. */
    public static int codePoint(int rank) {
        return rank < ASCII.length() ? ASCII.charAt(rank) : rank;
    }

    private static long simplestCodePoint(long min, long max) {
        for (int i = 0; i < ASCII.length(); i++) {
            if (ASCII.charAt(i) >= min && ASCII.charAt(i) <= max) {
                return ASCII.charAt(i);
            }
        }
        return min;
    }

    private static double simplestFloat(double min, double max) {
        if (min > 0) {
            return Math.ceil(min) <= max ? Math.ceil(min) : min;
        }
        if (Double.compare(max, 0.0) < 0) {
            return Math.floor(max) >= min ? Math.floor(max) : max;
        }
        return 0.0;
    }

    private static int compareFloats(double a, double b) {
        int classes = Integer.compare(floatClass(a), floatClass(b));
        if (classes != 0) {
            return classes;
        }
        int magnitudes = Double.compare(Math.abs(a), Math.abs(b));
        return magnitudes != 0 ? magnitudes : Double.compare(b, a);
    }

    private static int floatClass(double value) {
        return Double.isNaN(value) ? 3 : Double.isInfinite(value) ? 2 : value == Math.rint(value) ? 0 : 1;
    }

    private static String ascii() {
        StringBuilder order = new StringBuilder();
        String ranges = "azAZ09 /:@[`{~\t\r\0\b\016\037\177\177";
        for (int i = 0; i < ranges.length(); i += 2) {
            for (char c = ranges.charAt(i); c <= ranges.charAt(i + 1); c++) {
                order.append(c);
            }
        }
        return order.toString();
    }
}
