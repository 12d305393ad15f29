package dev.gainsay.prove.internal.term;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The type of a term. Every scalar is a pattern of bits; a float's has one NaN only.
 *
 * @param element what a table holds; its keys are ints or references
 */
public record Sort(String name, int width, @Nullable Sort element) {
    public static final Sort BOOL = new Sort("boolean", 1, null);
    public static final Sort INT = new Sort("int", 32, null);
    public static final Sort LONG = new Sort("long", 64, null);
    public static final Sort FLOAT = new Sort("float", 32, null);
    public static final Sort DOUBLE = new Sort("double", 64, null);

    /** Null is 0, an object that was there before the call is positive, and one made since is negative. */
    public static final Sort REF = new Sort("reference", 32, null);

    /** Stands for a history. Two are only ever compared for equality. */
    public static final Sort HISTORY = new Sort("history", 32, null);

    public static Sort of(Type type) {
        return switch (type.getSort()) {
            case Type.LONG -> LONG;
            case Type.FLOAT -> FLOAT;
            case Type.DOUBLE -> DOUBLE;
            case Type.OBJECT, Type.ARRAY -> REF;
            default -> INT;
        };
    }

    /** A sort is its name. These two are called for every term that is made. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sort sort && name.equals(sort.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    public Sort table() {
        return new Sort(name + "[]", 0, this);
    }

    public Sort held() {
        return Objects.requireNonNull(element);
    }

    /** The scalar at the bottom of any tables. */
    public Sort scalar() {
        return element == null ? this : element.scalar();
    }

    public boolean isTable() {
        return element != null;
    }

    public boolean isFloating() {
        return equals(FLOAT) || equals(DOUBLE);
    }

    public boolean isIntegral() {
        return equals(INT) || equals(LONG);
    }

    public long min() {
        return width == 1 ? 0 : width == 32 ? Integer.MIN_VALUE : Long.MIN_VALUE;
    }

    public long max() {
        return width == 1 ? 1 : width == 32 ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    /** The low bits of a number, with their sign extended. */
    public long wrap(long bits) {
        return width == 32 ? (int) bits : bits;
    }

    public double decode(long bits) {
        return width == 32 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    public long encode(double value) {
        return width == 32 ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
    }
}
