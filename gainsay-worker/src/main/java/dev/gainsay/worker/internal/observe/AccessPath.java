package dev.gainsay.worker.internal.observe;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Cast;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Opaque;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.tape.Chance;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * How code gets from a part of a scenario to a value.
 *
 * @param view the type that the value before the last step must be seen as, if it matters
 * @param key equal for the same path on another side
 */
public record AccessPath(
        Expr start,
        @Nullable AccessPath before,
        Step step,
        @Nullable Class<?> view,
        long key,
        int depth) {
    /** Writes the way from one value to the next. It may add statements to the printer. */
    @FunctionalInterface
    public interface Step {
        Expr around(Expr value, JavaPrinter printer);
    }

    /** Source text with a {@code %s} for the value before it. A dot may follow it. */
    public record Template(String format, Class<?> type) implements Step {
        @Override
        public Expr around(Expr value, JavaPrinter printer) {
            String operand = printer.print(value);
            String shown = printer.isShort() ? format.replaceAll("java\\.([a-z]+\\.)+", "") : format;
            boolean dotted = format.contains("%s.") && value instanceof Cast;
            return new Opaque(shown.formatted(dotted ? "(" + operand + ")" : operand), type);
        }
    }

    public static AccessPath from(Expr start, long key) {
        return new AccessPath(start, null, (value, printer) -> value, null, Chance.mix(key + 1), 0);
    }

    AccessPath then(Step next, @Nullable Class<?> seenAs, long stepKey) {
        return new AccessPath(start, this, next, seenAs, Chance.mix(key * 31 + stepKey), depth + 1);
    }

    /** Whether it is the size of the collection that it starts from. */
    public boolean isSizeOfStart() {
        return before != null && before.depth == 0 && ContainerObserver.SIZE.from(before).key == key;
    }

    /** Whether it goes on from the path with the given key. */
    public boolean leadsFrom(long other) {
        return before != null && (before.key == other || before.leadsFrom(other));
    }

    /** The path to what the last step threw. */
    AccessPath caught(long stepKey) {
        return then(AccessPath::catching, null, stepKey);
    }

    private static Expr catching(Expr call, JavaPrinter printer) {
        String made = printer.print(call);
        Local thrown = new Local(Throwable.class, new Literal(null, Throwable.class), "thrown");
        printer.add("try { " + made + "; } catch (Throwable caught) { " + printer.print(thrown) + " = caught; }");
        return thrown;
    }

    /** The path as an expression, from the given form of its start. */
    public Expr follow(Expr from, JavaPrinter printer) {
        if (before == null) {
            return from;
        }
        Expr reached = before.follow(from, printer);
        return step.around(view == null || serves(reached.type(), view) ? reached : new Cast(view, reached), printer);
    }

    /** Nothing can be called on an expression whose own type is not public. */
    private static boolean serves(Class<?> type, Class<?> view) {
        return type == view || (view.isAssignableFrom(type) && Modifier.isPublic(type.getModifiers()));
    }
}
