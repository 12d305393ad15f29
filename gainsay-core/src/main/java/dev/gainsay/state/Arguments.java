package dev.gainsay.state;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one command. Its expression is an array of theirs. */
record Arguments(List<Plan<?>> plans) implements Plan<List<@Nullable Object>> {
    @Override
    public List<@Nullable Object> value(Tape tape) {
        List<@Nullable Object> values = new ArrayList<>(plans.size());
        plans.forEach(plan -> values.add(plan.value(tape)));
        return values;
    }

    @Override
    public Expr expression(Tape tape) {
        return new Expr.ArrayOf(
                Object[].class,
                plans.stream().map(plan -> plan.expression(tape)).toList());
    }
}
