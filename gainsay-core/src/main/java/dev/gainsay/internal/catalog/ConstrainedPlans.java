package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.BigNumbers;
import dev.gainsay.internal.derive.Containers;
import dev.gainsay.internal.derive.DirectValue;
import dev.gainsay.internal.derive.MadeValue;
import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Scalar;
import dev.gainsay.internal.derive.Scalars;
import dev.gainsay.internal.derive.SizeRange;
import dev.gainsay.internal.derive.Times;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.gen.Filtered;
import dev.gainsay.internal.gen.Letters;
import dev.gainsay.internal.gen.Mapped;
import dev.gainsay.internal.regex.Matching;
import dev.gainsay.internal.tape.Span;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The plans for numbers, texts and times that annotations have narrowed. */
final class ConstrainedPlans {
    private ConstrainedPlans() {}

    /** Null where the limits leave the type's own plan as it is. */
    static @Nullable Plan<?> plan(Class<?> raw, Limits limits) {
        Class<?> type = Members.unboxed(raw);
        Boolean truth = limits.truth;
        if (limits.alwaysNull) {
            return new DirectValue<@Nullable Object>(tape -> null);
        } else if (type == boolean.class && truth != null) {
            return new Scalar<>(type, tape -> truth);
        } else if (type == String.class || type == CharSequence.class) {
            return limits.isNumeric() ? numeral(limits) : limits.isSized() || limits.isTextual() ? text(limits) : null;
        } else if (type == char.class && limits.chars != null) {
            return new Mapped<>(Matching.plan(Pattern.compile(limits.chars), 1, 1), text -> text.charAt(0));
        } else if (limits.isTextual()) {
            throw new IllegalArgumentException(
                    "Only a string has characters or a pattern: move the annotation to one.");
        } else if ((limits.isSized() || limits.unique) && type == Optional.class) {
            throw new IllegalArgumentException("An Optional has no size: annotate its element type.");
        } else if ((limits.isSized() || limits.unique) && !Containers.isContainer(type) && !JdkRecipes.isSized(type)) {
            throw new IllegalArgumentException(
                    "Only a string, array, collection or map has a size: for a number, use @InRange.");
        }
        return limits.isNumeric()
                ? number(type, limits)
                : limits.from != null || limits.to != null ? time(type, limits) : null;
    }

    private static Plan<?> time(Class<?> type, Limits limits) {
        Method conversion = JdkObjects.fromJavaTime(type);
        Plan<?> plan =
                Times.between(conversion == null ? type : conversion.getParameterTypes()[0], limits.from, limits.to);
        if (plan == null) {
            throw new IllegalArgumentException("Its values have no order that bounds could follow: use a generator.");
        }
        return conversion == null ? plan : MadeValue.of(conversion, plan);
    }

    private static Plan<String> text(Limits limits) {
        SizeRange length = new SizeRange(limits.minSize, limits.maxSize, false);
        List<Pattern> patterns = new ArrayList<>(limits.patterns);
        if (limits.chars != null) {
            patterns.add(Pattern.compile(limits.chars + "{" + length.min() + ","
                    + (length.max() == Integer.MAX_VALUE ? "" : length.max()) + "}"));
        }
        Plan<String> plan;
        if (limits.format != null) {
            patterns.removeIf(pattern -> pattern.pattern().equals(".*"));
            plan = formatted(limits.format, patterns, length);
        } else if (patterns.isEmpty()) {
            plan = new Scalar<>(String.class, tape -> tape.text(length.min(), length.max()));
        } else {
            plan = Matching.plan(patterns.remove(0), length.min(), length.max());
        }
        for (Pattern further : patterns) {
            plan = new Filtered<>(plan, further.asMatchPredicate(), "the regular expression " + further);
        }
        return limits.notBlank ? new Filtered<>(plan, text -> !text.trim().isBlank(), "@NotBlank") : plan;
    }

    /** Either the format or the pattern may be the narrower, so texts are written after both. */
    private static Plan<String> formatted(TextFormat format, List<Pattern> patterns, SizeRange length) {
        Plan<String> plain = Matching.plan(format.plain(), length.min(), length.max());
        if (patterns.isEmpty()) {
            return plain;
        }
        Pattern pattern = patterns.get(0);
        return new Filtered<>(
                OneOf.evenly(
                        Span.label("formatted"),
                        List.of(Matching.plan(format.towards(pattern), length.min(), length.max()), plain)),
                format.valid().asMatchPredicate().and(pattern.asMatchPredicate()),
                "the need for an address that matches " + pattern);
    }

    private static Plan<String> numeral(Limits limits) {
        return new Mapped<>(decimals(limits, Math.max(0, limits.places)), BigDecimal::toPlainString);
    }

    private static Plan<?> number(Class<?> type, Limits limits) {
        if (type == BigDecimal.class) {
            return decimals(limits, limits.places);
        } else if (type == double.class || type == float.class) {
            return real(type, limits);
        }
        BigInteger min = limits.min == null ? null : inwards(limits.min, 0, 1).toBigInteger();
        BigInteger max = limits.max == null ? null : inwards(limits.max, 0, -1).toBigInteger();
        if (type == BigInteger.class) {
            requireRange(min == null || max == null || min.compareTo(max) <= 0);
            return BigNumbers.integers(min, max);
        }
        int bits = type == long.class
                ? 64
                : type == int.class ? 32 : type == byte.class ? 8 : type == short.class || type == char.class ? 16 : 0;
        if (bits == 0) {
            throw new IllegalArgumentException(
                    "Only a number has a range: for a container, annotate its element type, or use @Size.");
        }
        BigInteger least = BigInteger.valueOf(type == char.class ? 0 : -1L << (bits - 1));
        BigInteger most = least.add(BigInteger.ONE.shiftLeft(bits)).subtract(BigInteger.ONE);
        least = min == null ? least : min.max(least);
        most = max == null ? most : max.min(most);
        requireRange(least.compareTo(most) <= 0);
        return type == char.class
                ? new Letters((char) least.intValue(), (char) most.intValue(), true)
                : whole(type, least.longValue(), most.longValue());
    }

    private static Plan<?> whole(Class<?> type, long min, long max) {
        if (type == int.class) {
            return Scalars.ints((int) min, (int) max);
        } else if (type == long.class) {
            return new Scalar<>(type, tape -> tape.integer(min, max));
        }
        return type == short.class
                ? new Scalar<>(type, tape -> (short) tape.integer(min, max))
                : new Scalar<>(type, tape -> (byte) tape.integer(min, max));
    }

    private static Plan<BigDecimal> decimals(Limits limits, int places) {
        BigDecimal min = limits.min == null ? null : inwards(limits.min, places, 1);
        BigDecimal max = limits.max == null ? null : inwards(limits.max, places, -1);
        requireRange(min == null || max == null || min.compareTo(max) <= 0);
        return BigNumbers.decimals(min, max, places);
    }

    /** The nearest number of so many places that the bound allows. With negative places, any number will do. */
    static BigDecimal inwards(Limits.Bound bound, int places, int direction) {
        int scale = places >= 0
                ? places
                : bound.included()
                        ? bound.value().scale()
                        : Math.max(20, bound.value().scale() + 1);
        BigDecimal rounded = bound.value().setScale(scale, direction > 0 ? RoundingMode.CEILING : RoundingMode.FLOOR);
        return bound.included() || rounded.compareTo(bound.value()) != 0
                ? rounded
                : rounded.add(BigDecimal.valueOf(direction, scale));
    }

    /** A side with no bound ends at the greatest finite value. */
    private static Plan<?> real(Class<?> type, Limits limits) {
        boolean single = type == float.class;
        double min = edge(limits.min, single, 1);
        double max = edge(limits.max, single, -1);
        requireRange(min <= max);
        return single
                ? new Scalar<>(type, tape -> (float) tape.real(min, max, false))
                : new Scalar<>(type, tape -> tape.real(min, max, false));
    }

    static double edge(Limits.@Nullable Bound bound, boolean single, int inwards) {
        if (bound == null) {
            return -inwards * (single ? Float.MAX_VALUE : Double.MAX_VALUE);
        } else if (bound.included()) {
            return single ? bound.value().floatValue() : bound.value().doubleValue();
        }
        double towards = inwards * Double.POSITIVE_INFINITY;
        return single
                ? Math.nextAfter(bound.value().floatValue(), towards)
                : Math.nextAfter(bound.value().doubleValue(), towards);
    }

    private static void requireRange(boolean inhabited) {
        if (!inhabited) {
            throw new IllegalArgumentException("No value lies within its bounds: widen them.");
        }
    }
}
