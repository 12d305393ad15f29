package dev.gainsay;

import dev.gainsay.internal.derive.Constant;
import dev.gainsay.internal.derive.Ints;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Frames;
import org.jspecify.annotations.Nullable;

/** What a generator's own code draws from. */
record TapeSource(Tape tape) implements Source {
    /** Every sort of plan passes here, so the JIT compiler inlines only what is picked out for it. */
    @Override
    @SuppressWarnings("unchecked") // A Gen<T> whose plan makes integers is a Gen<Integer>.
    public <T extends @Nullable Object> T draw(Gen<T> gen) {
        Plan<T> plan = PlannedGen.plan(gen);
        if (plan instanceof Ints ints) {
            return (T) ints.value(tape);
        } else if (plan instanceof Scripted<T> scripted) {
            return scripted.value(this);
        }
        return plan instanceof Constant<T> constant ? constant.value() : plan.value(tape);
    }

    @Override
    public void assume(boolean condition) {
        if (!condition) {
            throw new Discard("the assumption at " + Frames.caller());
        }
    }
}
