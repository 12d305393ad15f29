package dev.gainsay;

import dev.gainsay.internal.derive.Constant;
import dev.gainsay.internal.derive.Ints;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Provenance;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Frames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a generator's own code draws from.
 *
 * @param log if given, it gets the expression of each draw
 */
record TapeSource(Tape tape, @Nullable List<Expr> log) implements Source {
    /** Every sort of plan passes here, so the JIT compiler inlines only what is picked out for it. */
    @Override
    @SuppressWarnings("unchecked") // A Gen<T> whose plan makes integers is a Gen<Integer>.
    public <T extends @Nullable Object> T draw(Gen<T> gen) {
        Plan<T> plan = PlannedGen.plan(gen);
        if (log != null) {
            return logged(plan, log);
        } else if (plan instanceof Ints ints) {
            return (T) ints.value(tape);
        } else if (plan instanceof Scripted<T> scripted) {
            return scripted.value(this);
        }
        return plan instanceof Constant<T> constant ? constant.value() : plan.value(tape);
    }

    private <T extends @Nullable Object> T logged(Plan<T> plan, List<Expr> into) {
        int start = tape.size();
        T value = plan.value(tape);
        into.add(plan.expression(Provenance.again(tape, start)));
        return value;
    }

    @Override
    public void assume(boolean condition) {
        if (!condition) {
            throw new Discard("the assumption at " + Frames.caller());
        }
    }
}
