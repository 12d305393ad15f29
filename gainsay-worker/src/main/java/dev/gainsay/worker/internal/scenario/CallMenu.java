package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Opaque;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A menu of calls on one object, of which a scenario makes some before or after the call under examination. */
record CallMenu(List<? extends Plan<?>> calls, Weights weights) {
    private static final int MAX_CALLS = 16;
    private static final Expr PLACEHOLDER = new Opaque("this", Object.class);
    /** Holds the place of the object in a call's plan. */
    static final ExpressionPlan RECEIVER = tape -> PLACEHOLDER;

    static CallMenu evenly(List<? extends Plan<?>> calls) {
        return new CallMenu(
                calls, new Weights(calls.stream().mapToDouble(any -> 1).toArray()));
    }

    /** A plan whose value has had some calls made on it: several near the top of a scenario, and few further in. */
    static ExpressionPlan preparing(Plan<?> plan, Shape shape, CallMenu menu) {
        int label = Span.label("prepared " + shape);
        return tape -> {
            boolean top = tape.depth() <= 1;
            tape.open(label);
            Expr made = plan.expression(tape);
            Local local = made instanceof Local own ? own : new Local(shape.raw(), made, null);
            Chance chance = tape.chance();
            int planned =
                    chance == null ? 0 : top ? (chance.oneIn(3) ? 0 : 1 + chance.early(7)) : chance.oneIn(6) ? 1 : 0;
            List<Call> drawn = menu.draw(local, planned, tape);
            local.steps().addAll(top ? Repetition.among(drawn, tape) : drawn);
            tape.close();
            return local.steps().isEmpty() ? made : local;
        };
    }

    List<Call> draw(@Nullable Expr receiver, int planned, Tape tape) {
        List<Call> drawn = new ArrayList<>();
        tape.open(Span.LIST);
        for (int i = 0; tape.more(i, planned, 0, MAX_CALLS); i++) {
            Call call = (Call) calls.get(tape.pick(weights)).expression(tape);
            drawn.add(new Call(call.target(), receiver, call.arguments()));
            tape.close();
        }
        tape.close();
        return drawn;
    }
}
