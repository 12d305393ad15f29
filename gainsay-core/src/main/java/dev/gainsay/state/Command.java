package dev.gainsay.state;

import dev.gainsay.Gen;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One kind of step.
 *
 * @param dependent gives the one argument's generator instead, if that depends on the model
 * @param results where its results are kept, if they are
 */
record Command<S, M>(
        String name,
        List<Gen<?>> arguments,
        @Nullable Function<? super M, ? extends Gen<?>> dependent,
        StateMachine.Call<S, List<?>> system,
        StateMachine.Call<M, List<?>> model,
        Predicate<M> precondition,
        @Nullable Results<?> results) {
    Command(
            String name,
            List<Gen<?>> arguments,
            @Nullable Function<? super M, ? extends Gen<?>> dependent,
            StateMachine.Call<S, List<?>> system,
            StateMachine.Call<M, List<?>> model) {
        this(name, arguments, dependent, system, model, any -> true, null);
    }

    Command<S, M> when(Predicate<? super M> further) {
        return new Command<>(name, arguments, dependent, system, model, precondition.and(further), results);
    }

    Command<S, M> into(Results<?> kept) {
        return new Command<>(name, arguments, dependent, system, model, precondition, kept);
    }
}
