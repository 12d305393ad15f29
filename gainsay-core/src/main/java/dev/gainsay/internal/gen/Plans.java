package dev.gainsay.internal.gen;

import dev.gainsay.internal.derive.DirectValue;
import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Weights;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Small plans that need no class of their own. */
public final class Plans {
    private static final int SELECTION = Span.label("selection");
    private static final int ARRANGEMENT = Span.label("arrangement");
    private static final int OR_NULL = Span.label("or null");
    private static final Weights SELDOM_NULL = new Weights(1, 7);

    private Plans() {}

    /** A label that all values made by one piece of the user's code share. Labels are only compared, never stored. */
    public static int labelOf(Object code) {
        return code.getClass().hashCode() | 0x100;
    }

    public static <T extends @Nullable Object> Plan<T> among(List<T> values) {
        return DirectValue.spanned(SELECTION, tape -> values.get(tape.pick(values.size())));
    }

    public static <T extends @Nullable Object> Plan<@Nullable T> orNull(Plan<T> plan) {
        return new OneOf<>(OR_NULL, List.of(new DirectValue<@Nullable T>(tape -> null), plan), SELDOM_NULL);
    }

    /** The empty set is the simplest. Some sets are sparse and some nearly full. */
    public static <T extends @Nullable Object> Plan<Set<T>> subsets(List<T> values) {
        return DirectValue.spanned(ARRANGEMENT, tape -> {
            Chance chance = tape.chance();
            double density = chance == null ? 0.5 : chance.fraction();
            Set<T> subset = new LinkedHashSet<>();
            for (T value : values) {
                if (tape.flag(density)) {
                    subset.add(value);
                }
            }
            return subset;
        });
    }

    /** The given order is the simplest. */
    public static <T extends @Nullable Object> Plan<List<T>> permutations(List<T> values) {
        return DirectValue.spanned(ARRANGEMENT, tape -> {
            List<T> order = new ArrayList<>(values);
            for (int i = 0; i < order.size() - 1; i++) {
                Collections.swap(order, i, i + (int) tape.uniform(0, order.size() - 1 - i));
            }
            return order;
        });
    }
}
