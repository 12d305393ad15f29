package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some elements from one plan. Its expression is an array of the given component type. */
public record Sequence<T extends @Nullable Object>(Class<?> component, Plan<T> element, int min, int max)
        implements Plan<List<T>> {
    @Override
    public List<T> value(Tape tape) {
        tape.open(Span.LIST);
        int planned = tape.plannedSize(min, max);
        List<T> values = new ArrayList<>(planned);
        if (element instanceof Ints ints && !ints.uniform() && tape.allowsBulk(planned)) {
            addInts(tape, ints, planned, values);
        }
        for (int i = values.size(); tape.more(i, planned, min, max); i++) {
            values.add(element.value(tape));
            tape.close();
        }
        tape.close();
        return values;
    }

    @SuppressWarnings("unchecked") // The elements' plan makes integers.
    private void addInts(Tape tape, Ints ints, int count, List<T> into) {
        int start = tape.bulkIntegers(count, min, ints.min(), ints.max());
        for (int i = 0; i < count; i++) {
            into.add((T) Integer.valueOf(tape.bulkValue(start + i)));
        }
    }

    @Override
    public Expr.ArrayOf expression(Tape tape) {
        tape.open(Span.LIST);
        int planned = tape.plannedSize(min, max);
        List<Expr> elements = new ArrayList<>();
        for (int i = 0; tape.more(i, planned, min, max); i++) {
            elements.add(element.expression(tape));
            tape.close();
        }
        tape.close();
        return new Expr.ArrayOf(component.arrayType(), elements);
    }
}
