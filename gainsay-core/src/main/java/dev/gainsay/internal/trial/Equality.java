package dev.gainsay.internal.trial;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.ValueExprs;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code equals}, but arrays are compared by content, in lists, maps, optionals and records too. */
public final class Equality {
    private Equality() {}

    public static boolean holds(@Nullable Object a, @Nullable Object b) {
        if (Objects.deepEquals(a, b)) {
            return true;
        } else if (a instanceof Object[] left && b instanceof Object[] right) {
            return holds(Arrays.asList(left), Arrays.asList(right));
        } else if (a instanceof List<?> left && b instanceof List<?> right) {
            Iterator<?> others = right.iterator();
            return left.size() == right.size() && left.stream().allMatch(item -> holds(item, others.next()));
        } else if (a instanceof Map<?, ?> left && b instanceof Map<?, ?> right) {
            return left.keySet().equals(right.keySet())
                    && left.entrySet().stream().allMatch(entry -> holds(entry.getValue(), right.get(entry.getKey())));
        } else if (a instanceof Optional<?> left && b instanceof Optional<?> right) {
            return holds(left.orElse(null), right.orElse(null));
        }
        return a instanceof Record && b != null && a.getClass() == b.getClass() && holdsByComponent(a, b);
    }

    /** Only the {@code equals} that the compiler writes, which is final, is overruled. */
    private static boolean holdsByComponent(Object a, Object b) {
        try {
            return Modifier.isFinal(
                            Members.method(a.getClass(), "equals", Object.class).getModifiers())
                    && holds(ValueExprs.components(a), ValueExprs.components(b));
        } catch (ReflectiveOperationException | InaccessibleObjectException closed) {
            return false;
        }
    }
}
