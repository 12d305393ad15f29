package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Opaque;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A menu of calls on one object, of which a scenario makes some before or after the call under examination. */
record CallMenu(List<? extends Plan<?>> calls, Weights weights) {
    static final int MAX_CALLS = 16;
    private static final Expr PLACEHOLDER = new Opaque("this", Object.class);
    /** Holds the place of the object in a call's plan. */
    static final ExpressionPlan RECEIVER = tape -> PLACEHOLDER;

    static CallMenu evenly(List<? extends Plan<?>> calls) {
        return new CallMenu(
                calls, new Weights(calls.stream().mapToDouble(any -> 1).toArray()));
    }

    List<Call> draw(@Nullable Expr receiver, int planned, ScenarioDraft draft, Tape tape) {
        List<Call> drawn = new ArrayList<>();
        tape.open(Span.LIST);
        for (int i = 0; tape.more(i, planned, 0, MAX_CALLS); i++) {
            drawn.add(one(receiver, draft, tape));
            tape.close();
        }
        tape.close();
        return drawn;
    }

    Call one(@Nullable Expr receiver, ScenarioDraft draft, Tape tape) {
        Call call = (Call) calls.get(tape.pick(weights)).expression(tape);
        return new Call(call.target(), receiver, draft.earlier.echo(call.arguments(), tape));
    }
}
