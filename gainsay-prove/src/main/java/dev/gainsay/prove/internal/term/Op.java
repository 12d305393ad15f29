package dev.gainsay.prove.internal.term;

/** What a term computes. Integer operations wrap, and float operations round to the nearest, as Java's do. */
public enum Op {
    CONSTANT,
    SYMBOL,
    /** A function of which nothing is known but that equal arguments give equal results. */
    APPLY,
    NOT,
    AND,
    ITE,
    /** The same bits: for floats, what {@code Double.equals} says. */
    EQ,
    LT,
    ADD,
    SUB,
    MUL,
    /** Gives 0 for a divisor of 0, as does {@link #REM}. No path that is taken uses that. */
    DIV,
    REM,
    BIT_AND,
    BIT_OR,
    XOR,
    /** The distance of a shift has the sort of the value, and only its low five or six bits count. */
    SHL,
    SHR,
    USHR,
    /** A cast between numeric types. */
    CONVERT,
    /** The same bits, as a float or as an integer. */
    BITS,
    FLOAT_EQ,
    FLOAT_LT,
    FLOAT_NEG,
    FLOAT_ABS,
    FLOAT_ADD,
    FLOAT_MUL,
    FLOAT_DIV,
    SQRT,
    FLOOR,
    RINT,
    SELECT,
    STORE,
    /** A table with one value at every key. */
    FILLED;

    public boolean commutes() {
        return switch (this) {
            case EQ, ADD, MUL, BIT_AND, BIT_OR, XOR, FLOAT_EQ, FLOAT_ADD, FLOAT_MUL -> true;
            default -> false;
        };
    }

    /**
     * The result for known operands.
     *
     * @param from the sort of the operands
     * @param b 0 if there is one operand
     */
    public long on(Sort from, Sort to, long a, long b) {
        double x = from.decode(a);
        double y = from.decode(b);
        int distance = (int) b & (from.width() - 1);
        // A double has more than twice a float's digits, so rounding these results twice is the same as once.
        return to.wrap(
                switch (this) {
                    case NOT -> 1 - a;
                    case EQ -> a == b ? 1 : 0;
                    case LT -> a < b ? 1 : 0;
                    case ADD -> a + b;
                    case SUB -> a - b;
                    case MUL -> a * b;
                    case DIV -> b == 0 ? 0 : a / b;
                    case REM -> b == 0 ? 0 : a % b;
                    case AND, BIT_AND -> a & b;
                    case BIT_OR -> a | b;
                    case XOR -> a ^ b;
                    case SHL -> a << distance;
                    case SHR -> a >> distance;
                    case USHR -> from.width() == 32 ? (int) a >>> distance : a >>> distance;
                    case CONVERT -> convert(from, to, a);
                    case BITS -> to.isFloating() ? to.encode(to.decode(a)) : a;
                    case FLOAT_EQ -> x == y ? 1 : 0;
                    case FLOAT_LT -> x < y ? 1 : 0;
                    case FLOAT_NEG -> to.encode(-x);
                    case FLOAT_ABS -> to.encode(Math.abs(x));
                    case FLOAT_ADD -> to.encode(x + y);
                    case FLOAT_MUL -> to.encode(x * y);
                    case FLOAT_DIV -> to.encode(x / y);
                    case SQRT -> to.encode(Math.sqrt(x));
                    case FLOOR -> to.encode(Math.floor(x));
                    case RINT -> to.encode(Math.rint(x));
                    default -> throw new IllegalArgumentException(this + " is not arithmetic");
                });
    }

    private static long convert(Sort from, Sort to, long bits) {
        if (from.isFloating()) {
            double value = from.decode(bits);
            return to.isFloating() ? to.encode(value) : to.width() == 32 ? (int) value : (long) value;
        } else if (to.isFloating()) {
            return to.width() == 32 ? Float.floatToIntBits((float) bits) : to.encode((double) bits);
        }
        return bits;
    }
}
