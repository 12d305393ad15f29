package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.DeclaredMakers;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.proof.Limit;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a proof may assume of derived values. It may say less than the annotations do, and never more. */
final class ProofAssumptions {
    private final Predicate<Shape> provided;

    /** Where {@code provided} holds, a user's generator makes the values, which could then be anything. */
    ProofAssumptions(Predicate<Shape> provided) {
        this.provided = provided;
    }

    /** Null if nothing is known. */
    @Nullable
    Limit of(Shape shape, boolean deep) {
        Limits limits = new Limits(shape, Edition.LATEST);
        Class<?> type = Members.unboxed(shape.raw());
        if (limits.alwaysNull
                || (limits.admitsNull() && !shape.raw().isPrimitive())
                || provided.test(shape)
                || !PropertyCatalog.alternatives(shape).isEmpty()) {
            return null;
        } else if (type == double.class || type == float.class) {
            return limits.isNumeric()
                    ? new Limit(
                            Long.MIN_VALUE,
                            Long.MAX_VALUE,
                            ConstrainedPlans.edge(limits.min, type == float.class, 1),
                            ConstrainedPlans.edge(limits.max, type == float.class, -1),
                            Map.of())
                    : Limit.NOT_NULL;
        } else if (type == boolean.class && limits.truth != null) {
            return between(limits.truth ? 1 : 0, limits.truth ? 1 : 0, Map.of());
        } else if (type.isPrimitive()) {
            return limits.chars != null
                    ? Limit.NOT_NULL
                    : between(whole(limits.min, 1), whole(limits.max, -1), Map.of());
        } else if (type == String.class) {
            // A size counts code points, and each takes up to two chars.
            return limits.isNumeric() ? Limit.NOT_NULL : between(limits.minSize, 2L * limits.maxSize, Map.of());
        }
        List<Shape> parts = !deep
                ? List.of()
                : type.isArray() ? List.of(shape.argument(0)) : type.isRecord() ? components(type) : List.of();
        Map<Integer, Limit> known = new HashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            Limit part = of(parts.get(i), false);
            if (part != null) {
                known.put(i, part);
            }
        }
        return type.isArray()
                ? between(limits.minSize, limits.maxSize, known)
                : between(Long.MIN_VALUE, Long.MAX_VALUE, known);
    }

    private static List<Shape> components(Class<?> record) {
        Member maker = new DeclaredMakers().makers(record).get(0);
        return Stream.of(((Executable) maker).getParameters())
                .map(each -> FieldShapes.LATEST.of(each, Shape.of(each.getType())))
                .toList();
    }

    private static Limit between(long min, long max, Map<Integer, Limit> parts) {
        return new Limit(min, max, Double.NaN, Double.NaN, parts);
    }

    private static long whole(Limits.@Nullable Bound bound, int inwards) {
        return bound == null
                ? inwards > 0 ? Long.MIN_VALUE : Long.MAX_VALUE
                : ConstrainedPlans.inwards(bound, 0, inwards)
                        .max(BigDecimal.valueOf(Long.MIN_VALUE))
                        .min(BigDecimal.valueOf(Long.MAX_VALUE))
                        .longValue();
    }
}
