package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Tape;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The plans for primitives, their boxes and strings. */
public final class Scalars {
    private static final Map<Class<?>, Plan<?>> PLANS = new HashMap<>();

    static {
        add(boolean.class, tape -> tape.flag(0.5));
        add(byte.class, tape -> (byte) tape.integer(Byte.MIN_VALUE, Byte.MAX_VALUE));
        add(short.class, tape -> (short) tape.integer(Short.MIN_VALUE, Short.MAX_VALUE));
        PLANS.put(int.class, ints(Integer.MIN_VALUE, Integer.MAX_VALUE));
        PLANS.put(Integer.class, ints(Integer.MIN_VALUE, Integer.MAX_VALUE));
        add(long.class, tape -> tape.integer(Long.MIN_VALUE, Long.MAX_VALUE));
        add(char.class, tape -> (char) tape.codePoint(0, Character.MAX_VALUE, false));
        add(float.class, tape -> (float) tape.real(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true));
        add(double.class, tape -> tape.real(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true));
        add(String.class, tape -> tape.text(0, Integer.MAX_VALUE));
    }

    private Scalars() {}

    public static Plan<Integer> ints(int min, int max) {
        return new Ints(min, max, false);
    }

    static @Nullable Plan<?> plan(Class<?> type) {
        return PLANS.get(type);
    }

    private static void add(Class<?> type, Function<Tape, Object> reader) {
        Plan<?> plan = new Scalar<>(type, reader);
        PLANS.put(type, plan);
        PLANS.put(Members.boxed(type), plan);
    }
}
