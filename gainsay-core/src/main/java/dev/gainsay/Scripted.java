package dev.gainsay;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Provenance;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The plan of a generator that the user wrote as code which draws. */
record Scripted<T extends @Nullable Object>(int label, Function<? super Source, ? extends T> make) implements Plan<T> {
    @Override
    public T value(Tape tape) {
        return value(new TapeSource(tape, null));
    }

    T value(TapeSource source) {
        source.tape().open(label);
        T value = make.apply(source);
        source.tape().close();
        return value;
    }

    @Override
    public Expr expression(Tape tape) {
        int start = tape.size();
        Expr value = ValueExprs.of(value(tape));
        return Provenance.madeFrom(value, () -> {
            List<Expr> draws = new ArrayList<>();
            value(new TapeSource(Provenance.again(tape, start), draws));
            return draws;
        });
    }
}
