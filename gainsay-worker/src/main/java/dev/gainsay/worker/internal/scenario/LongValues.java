package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Containers;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Now and then makes a text, an array or a collection as long as one of the code's {@link Sizes}, by repeating a part:
 * {@code ">".repeat(101)}. The count is one choice, so such an input is as quick to draw and to shrink as a short one.
 */
final class LongValues {
    private static final int ODDS = 24;
    private static final int LONGEST_WRITTEN_OUT = 12;

    /** What a buffer's end may cut in two: a surrogate pair, a line end, and a character of several bytes. */
    private static final List<String> DIVISIBLE = List.of("", "\ud83d\ude00", "\r\n", "\u20ac");

    private static final Weights OF_DIVISIBLE = new Weights(6, 2, 1, 1);
    private static final Method REPEAT = Members.method(String.class, "repeat", int.class);
    private static final Method CONCAT = Members.method(String.class, "concat", String.class);
    private static final Method ADD = Members.method(Collection.class, "add", Object.class);
    private static final Method PUT = Members.method(Map.class, "put", Object.class, Object.class);

    /** Lengthens a value towards a size, which is zero unless the choices are random. */
    @FunctionalInterface
    private interface Lengthening {
        Expr apply(Expr value, int size, Tape tape);
    }

    private final ScenarioDraft draft;
    private final Function<Shape, Plan<?>> wholes;

    LongValues(ScenarioDraft draft, Function<Shape, Plan<?>> wholes) {
        this.draft = draft;
        this.wholes = wholes;
    }

    Plan<?> around(Plan<?> plan, Shape shape) {
        Class<?> type = shape.raw();
        if (type == String.class) {
            return around(plan, shape, this::text);
        } else if (type.isArray() && type.getComponentType().isPrimitive()) {
            Method copy = Members.method(Arrays.class, "copyOf", type, int.class);
            return around(
                    plan,
                    shape,
                    (value, size, tape) -> Call.of(copy, value, new Literal(count(size, tape), int.class)));
        } else if (Containers.isContainer(type) && Iterable.class.isAssignableFrom(type)) {
            return around(plan, shape, filling(ADD, List.of(shape.argument(0))));
        } else if (Containers.isContainer(type) && Map.class.isAssignableFrom(type)) {
            return around(plan, shape, filling(PUT, List.of(shape.argument(0), shape.argument(1))));
        }
        return plan;
    }

    private ExpressionPlan around(Plan<?> plan, Shape shape, Lengthening lengthening) {
        int label = Span.label("long " + shape);
        return tape -> {
            tape.open(label);
            Expr value = plan.expression(tape);
            Chance chance = tape.chance();
            int size = chance == null || draft.longest > 0 ? 0 : draft.sizes.plan(chance, ODDS);
            Expr given = tape.flag(size > 0 ? 1 : 0) ? lengthening.apply(value, size, tape) : value;
            tape.close();
            return given;
        };
    }

    private int count(int suggestion, Tape tape) {
        int count = (int) tape.integer(0, Sizes.MOST, Math.max(0, suggestion));
        draft.longest = Math.max(draft.longest, count);
        return count;
    }

    /** A head, a repeated unit, the text as drawn, and as many of a unit that closes: {@code x = ((((1))))}. */
    private Expr text(Expr value, int size, Tape tape) {
        String drawn = value instanceof Literal literal && literal.value() instanceof String text ? text : "";
        String middle = DIVISIBLE.get(tape.pick(OF_DIVISIBLE)) + drawn;
        String unit = tape.text(1, tape.flag(0.3) ? 8 : 1);
        String head = tape.flag(0.25) ? tape.text(0, Integer.MAX_VALUE) : "";
        String closer = tape.flag(0.15) ? tape.text(1, 1) : "";
        Chance chance = tape.chance();
        // A limit may be on the repeats, on the place where they end, or on the whole length.
        int times = switch (chance == null ? 0 : chance.below(3)) {
            case 0 -> count(size, tape);
            case 1 -> count((size - head.length()) / unit.length(), tape);
            default -> count((size - head.length() - middle.length()) / (unit.length() + closer.length()), tape);
        };
        if (times * (unit.length() + closer.length()) <= LONGEST_WRITTEN_OUT) {
            return literal(head + unit.repeat(times) + middle + closer.repeat(times));
        }
        List<Expr> parts = new ArrayList<>(List.of(literal(head), repeat(unit, times), literal(middle)));
        parts.add(closer.isEmpty() ? literal("") : repeat(closer, times));
        return parts.stream()
                .filter(part -> !part.equals(literal("")))
                .reduce((first, second) -> Call.on(first, CONCAT, second))
                .orElseThrow();
    }

    private static Expr repeat(String unit, int times) {
        return Call.on(literal(unit), REPEAT, new Literal(times, int.class));
    }

    private static Literal literal(String text) {
        return new Literal(text, String.class);
    }

    private Lengthening filling(Method adder, List<Shape> parts) {
        return (value, size, tape) -> {
            Local container = value instanceof Local own ? own : new Local(value.type(), value, null);
            int times = count(size, tape);
            boolean counted = tape.flag(0.8);
            List<Expr> arguments = parts.stream()
                    .map(part -> wholes.apply(part).expression(tape))
                    .toList();
            container.steps().addAll(Repetition.of(new Call(adder, container, arguments), times, counted));
            return container;
        };
    }
}
