package dev.gainsay.state;

import dev.gainsay.Gen;
import dev.gainsay.internal.trial.Attempt;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that a state machine was told. It is changed only before a machine holds it. */
final class Rules<S, M> {
    /** The table that counts the commands. */
    static final String COMMANDS = "Commands";

    final @Nullable Gen<?> setUp;
    final Function<@Nullable Object, S> system;
    final Function<@Nullable Object, M> model;
    final List<Command<S, M>> commands = new ArrayList<>();
    final List<StateMachine.Act<? super S, ? super M>> invariants = new ArrayList<>();

    @Nullable
    Function<? super M, String> stateLabel;

    int maxSteps = 100;
    int threads = 1;
    boolean hasPreconditions;

    Rules(@Nullable Gen<?> setUp, Function<@Nullable Object, S> system, Function<@Nullable Object, M> model) {
        this.setUp = setUp;
        this.system = system;
        this.model = model;
    }

    Rules<S, M> copy() {
        Rules<S, M> copy = new Rules<>(setUp, system, model);
        copy.commands.addAll(commands);
        copy.invariants.addAll(invariants);
        copy.stateLabel = stateLabel;
        copy.maxSteps = maxSteps;
        copy.threads = threads;
        copy.hasPreconditions = hasPreconditions;
        return copy;
    }

    /** Tells a try that it compares whole results, and which commands it is meant to run. */
    void announce(Attempt attempt) {
        attempt.pinResult();
        commands.forEach(command -> attempt.marks().expect(COMMANDS, command.name()));
    }
}
