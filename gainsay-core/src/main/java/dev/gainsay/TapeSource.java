package dev.gainsay;

import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Frames;
import org.jspecify.annotations.Nullable;

/** What a generator's own code draws from. */
record TapeSource(Tape tape) implements Source {
    @Override
    public <T extends @Nullable Object> T draw(Gen<T> gen) {
        return PlannedGen.plan(gen).value(tape);
    }

    @Override
    public void assume(boolean condition) {
        if (!condition) {
            throw new Discard("the assumption at " + Frames.caller());
        }
    }
}
