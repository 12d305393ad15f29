package dev.gainsay.worker.internal.observe;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Cast;
import dev.gainsay.internal.expr.Expr.Element;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Opaque;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Chance;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How code gets from a part of a scenario to a value.
 *
 * @param step an expression at the start; then a method, a field, an index, a {@link Lookup} or a {@link Template}
 * @param view the type that the value before this step must be seen as
 * @param key equal for the same route on another side
 */
public record AccessPath(@Nullable AccessPath before, Object step, Class<?> view, long key, int depth) {
    private static final Method LIST_GET = Members.method(List.class, "get", int.class);
    private static final Method MAP_GET = Members.method(Map.class, "get", Object.class);
    private static final Method TO_ARRAY = Members.method(Collection.class, "toArray");

    /** The value for a key of a map. */
    record Lookup(Object key) {}

    /** Source text with a {@code %s} for the value before it. A dot may follow it. */
    public record Template(String format, Class<?> type) {
        public Expr around(Expr value, JavaPrinter printer) {
            String operand = printer.print(value);
            String shown = printer.isShort() ? format.replaceAll("java\\.([a-z]+\\.)+", "") : format;
            boolean dotted = format.contains("%s.") && value instanceof Cast;
            return new Opaque(shown.formatted(dotted ? "(" + operand + ")" : operand), type);
        }
    }

    public static AccessPath from(Expr start, long key) {
        return new AccessPath(null, start, Object.class, Chance.mix(key + 1), 0);
    }

    AccessPath then(Object next, Class<?> seenAs, int stepKey) {
        return new AccessPath(this, next, seenAs, Chance.mix(key * 31 + stepKey), depth + 1);
    }

    public Expr start() {
        return before == null ? (Expr) step : before.start();
    }

    /** The route as an expression, from the given form of its start. */
    public Expr follow(Expr start, JavaPrinter printer) {
        if (before == null) {
            return start;
        }
        Expr reached = before.follow(start, printer);
        Expr value = view.isAssignableFrom(reached.type()) && !isLoose(reached) ? reached : new Cast(view, reached);
        if (step instanceof Method method) {
            return Call.on(value, method);
        } else if (step instanceof Field field) {
            return new Read(field, value);
        } else if (step instanceof Template template) {
            return template.around(value, printer);
        } else if (step instanceof Lookup lookup) {
            return Call.on(
                    value, MAP_GET, new Literal(lookup.key(), lookup.key().getClass()));
        }
        int index = (Integer) step;
        return view == List.class
                ? Call.on(value, LIST_GET, new Literal(index, int.class))
                : new Element(view.isArray() ? value : Call.on(value, TO_ARRAY), index);
    }

    /** Whether nothing can be called on an expression, because its own type is not public. */
    private boolean isLoose(Expr expr) {
        return expr.type() != view && !Modifier.isPublic(expr.type().getModifiers());
    }
}
