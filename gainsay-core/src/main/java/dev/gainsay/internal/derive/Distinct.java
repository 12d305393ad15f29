package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A sequence in which no two elements have equal keys. A repeat is drawn again, so that the tape holds none. */
public record Distinct<T extends @Nullable Object>(Sequence<T> sequence, Function<? super T, ?> key)
        implements Plan<List<T>> {
    private static final int REDRAWS = 8;
    private static final int REDRAWS_WHEN_NEEDED = 2000;

    @Override
    public List<T> value(Tape tape) {
        tape.open(Span.LIST);
        int depth = tape.depth();
        int min = sequence.min();
        int planned = tape.plannedSize(min, sequence.max());
        List<T> values = new ArrayList<>();
        Set<@Nullable Object> keys = new HashSet<>();
        int repeats = 0;
        for (int start = tape.size(); tape.more(values.size(), planned, min, sequence.max()); start = tape.size()) {
            T value = sequence.element().value(tape);
            tape.close();
            if (keys.add(key.apply(value))) {
                values.add(value);
                repeats = 0;
            } else if (tape.chance() == null || ++repeats > REDRAWS_WHEN_NEEDED) {
                throw new Discard("the need for distinct elements");
            } else {
                tape.rewind(start, depth);
                planned = repeats > REDRAWS ? values.size() : planned;
            }
        }
        tape.close();
        return values;
    }

    @Override
    public Expr expression(Tape tape) {
        return sequence.expression(tape);
    }
}
