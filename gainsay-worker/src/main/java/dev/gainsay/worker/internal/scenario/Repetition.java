package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Argument;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Repeat;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Now and then makes a loop of one of some calls: a buffer grows or a cache evicts only after more than are drawn singly. */
final class Repetition {
    private static final int ODDS_OF_A_LIMIT = 48;
    private static final int MOST_WITHOUT_A_LIMIT = 1100;
    private static final int MOST_TIMES = 10_001;
    private static final int MOST_WRITTEN_OUT = 3;
    private static final int REACH = 8;
    private static final Argument INDEX = new Argument(0, int.class);
    private static final Method TO_TEXT = Members.method(Integer.class, "toString", int.class);
    private static final Method TO_LONG = Members.method(Integer.class, "toUnsignedLong", int.class);

    private Repetition() {}

    static List<? extends Expr> among(List<Call> calls, ScenarioDraft draft, Tape tape) {
        Chance chance = tape.chance();
        int planned = chance == null || calls.isEmpty() ? 0 : plan(chance, draft.sizes);
        // The flag is read even with no calls, so that deleting the last one moves no later choice.
        if (!tape.flag(planned > 0 ? 1 : 0) || calls.isEmpty()) {
            return calls;
        }
        int at = calls.size() - 1 - tape.pick(REACH) % calls.size();
        int times = (int) tape.integer(1, MOST_TIMES, planned);
        draft.longest = Math.max(draft.longest, times);
        List<Expr> steps = new ArrayList<>(calls.subList(0, at));
        steps.addAll(of(calls.get(at), times, tape.flag(0.7)));
        steps.addAll(calls.subList(at + 1, calls.size()));
        return steps;
    }

    private static int plan(Chance chance, Sizes sizes) {
        return chance.oneIn(100) ? 2 + chance.early(MOST_WITHOUT_A_LIMIT) : sizes.plan(chance, ODDS_OF_A_LIMIT);
    }

    /** The statements that make a call so many times. If {@code counted}, its keys and elements differ each time. */
    static List<Expr> of(Call call, int times, boolean counted) {
        if (times > MOST_WRITTEN_OUT) {
            return List.of(new Repeat(times, counted ? indexed(call, INDEX) : call));
        }
        return IntStream.range(0, times)
                .<Expr>mapToObj(i -> counted ? indexed(call, new Literal(i, int.class)) : call)
                .toList();
    }

    private static Call indexed(Call call, Expr index) {
        return new Call(
                call.target(),
                call.receiver(),
                call.arguments().stream()
                        .map(argument -> withIndex(argument, index))
                        .toList());
    }

    /** The index in the place of a number or text, also among what one of the code's objects is made from. */
    private static Expr withIndex(Expr argument, Expr index) {
        if (argument instanceof Local local && local.steps().isEmpty() && !SharedApi.isJdk(local.type())) {
            return withIndex(local.initial(), index);
        } else if (argument instanceof Call call && !SharedApi.isJdk(call.type())) {
            return indexed(call, index);
        }
        Object value = argument instanceof Literal literal ? literal.value() : null;
        Object known = index instanceof Literal literal ? literal.value() : null;
        if (value instanceof String) {
            return known == null ? Call.of(TO_TEXT, index) : new Literal(known.toString(), String.class);
        } else if (value instanceof Long) {
            return known instanceof Integer i ? new Literal(i.longValue(), long.class) : Call.of(TO_LONG, index);
        }
        return value instanceof Integer ? index : argument;
    }
}
