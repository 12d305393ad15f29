package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Argument;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Repeat;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Now and then makes a loop of one of some calls: a buffer grows or a cache evicts only after more than are drawn singly. */
final class Repetition {
    private static final int MOST_TIMES = 1100;
    private static final int MOST_WRITTEN_OUT = 3;
    private static final int REACH = 8;
    private static final Argument INDEX = new Argument(0, int.class);
    private static final Method TO_TEXT = Members.method(Integer.class, "toString", int.class);

    private Repetition() {}

    static List<? extends Expr> among(List<Call> calls, Tape tape) {
        // The flag is read even with no calls, so that deleting the last one moves no later choice.
        if (!tape.flag(calls.isEmpty() ? 0 : 0.01) || calls.isEmpty()) {
            return calls;
        }
        int at = calls.size() - 1 - tape.pick(REACH) % calls.size();
        int times = (int) tape.integer(1, MOST_TIMES);
        boolean counted = tape.flag(0.7);
        Call call = calls.get(at);
        List<Expr> steps = new ArrayList<>(calls.subList(0, at));
        if (times > MOST_WRITTEN_OUT) {
            steps.add(new Repeat(times, counted ? indexed(call, INDEX, Call.of(TO_TEXT, INDEX)) : call));
        }
        for (int i = 0; times <= MOST_WRITTEN_OUT && i < times; i++) {
            Literal number = new Literal(i, int.class);
            Literal text = new Literal(Integer.toString(i), String.class);
            steps.add(counted ? indexed(call, number, text) : call);
        }
        steps.addAll(calls.subList(at + 1, calls.size()));
        return steps;
    }

    private static Call indexed(Call call, Expr number, Expr text) {
        return new Call(
                call.target(),
                call.receiver(),
                call.arguments().stream()
                        .map(argument -> index(argument, number, text))
                        .toList());
    }

    /** The loop's index in the place of a number or text, so that the keys and elements differ. */
    private static Expr index(Expr argument, Expr number, Expr text) {
        Object value = argument instanceof Literal literal ? literal.value() : null;
        return value instanceof Integer ? number : value instanceof String ? text : argument;
    }
}
