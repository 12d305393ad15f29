package dev.gainsay.state;

import dev.gainsay.Gen;
import dev.gainsay.Trial;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Scalars;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.CallResult;
import dev.gainsay.internal.trial.InternalAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One sequence of commands. On the tape it is a list, so that it shrinks like one. A step whose precondition no longer
 * holds, because an earlier one was deleted, is passed over.
 */
final class CommandSequence<S, M> {
    private final Rules<S, M> rules;
    private final Trial trial;
    private final Attempt attempt;
    private final Tape tape;
    private final IdentityHashMap<Gen<?>, Kept> kept = new IdentityHashMap<>();

    /** How much more or less likely each command is in this sequence: some bugs need a long run without one of them. */
    private final double[] mood;

    CommandSequence(Rules<S, M> rules, Trial trial) {
        this.rules = rules;
        this.trial = trial;
        attempt = InternalAccess.of(trial, Attempt.class);
        rules.announce(attempt);
        tape = attempt.tape();
        mood = new double[rules.commands.size()];
        Chance chance = tape.chance();
        boolean even = chance == null || chance.oneIn(2);
        for (int i = 0; i < mood.length; i++) {
            Command<S, M> command = rules.commands.get(i);
            mood[i] = even || chance == null || !chance.oneIn(2) ? 1 : chance.oneIn(2) ? 0.25 : 0.001;
            Results<?> results = command.results();
            if (results != null) {
                kept.putIfAbsent(results.any(), new Kept(results.name()));
            }
        }
    }

    void run() throws Throwable {
        Plan<?> setUp = rules.setUp == null ? null : InternalAccess.of(rules.setUp, Plan.class);
        S system = rules.system.apply(setUp == null ? null : attempt.draw(setUp, "setUp"));
        try (AutoCloseable closingSystem = closer(system)) {
            M model = rules.model.apply(setUp == null ? null : attempt.again(setUp));
            try (AutoCloseable closingModel = closer(model)) {
                steps(system, model);
            }
        }
    }

    static @Nullable AutoCloseable closer(Object target) {
        return target instanceof AutoCloseable closeable ? closeable : null;
    }

    private void steps(S system, M model) throws Throwable {
        String receiver = JavaPrinter.nameFor(system.getClass());
        checkInvariants(system, model);
        tape.open(Span.LIST);
        int planned = tape.plannedSize(0, rules.maxSteps);
        for (int i = 0; tape.more(i, planned, 0, rules.maxSteps); i++) {
            double[] weights = new double[mood.length];
            Arrays.setAll(weights, each -> isEnabled(rules.commands.get(each), model) ? mood[each] : 0);
            int picked = tape.pick(new Weights(weights));
            Command<S, M> command = rules.commands.get(picked);
            if (weights[picked] > 0) {
                step(command, receiver, system, model);
            } else {
                passOver(command);
            }
            tape.close();
        }
        tape.close();
    }

    private boolean isEnabled(Command<S, M> command, M model) {
        for (Gen<?> argument : command.arguments()) {
            Kept results = kept.get(argument);
            if (results != null && results.isEmpty()) {
                return false;
            }
        }
        return command.precondition().test(model);
    }

    /** Its arguments are read all the same, to keep the steps after it in place. */
    private void passOver(Command<S, M> command) {
        for (Gen<?> argument : command.arguments()) {
            (kept.containsKey(argument) ? Scalars.ints(0, 0) : InternalAccess.of(argument, Plan.class)).value(tape);
        }
    }

    private void step(Command<S, M> command, String receiver, S system, M model) throws Throwable {
        List<Plan<?>> plans = new ArrayList<>();
        Function<? super M, ? extends Gen<?>> dependent = command.dependent();
        for (Gen<?> argument : dependent == null ? command.arguments() : List.<Gen<?>>of(dependent.apply(model))) {
            Kept results = kept.get(argument);
            plans.add(results != null ? results.plan() : InternalAccess.of(argument, Plan.class));
        }
        Results<?> results = command.results();
        Kept keeper = results == null ? null : kept.get(results.any());
        String variable = keeper == null ? "" : keeper.nextVariable();
        Arguments arguments = new Arguments(plans);
        List<@Nullable Object> forSystem = attempt.draw(
                arguments, (keeper == null ? "" : "var " + variable + " = ") + receiver + "." + command.name() + "(");
        List<@Nullable Object> forModel = plans.isEmpty() ? forSystem : attempt.again(arguments);
        forSystem.replaceAll(value -> value instanceof Kept.Entry entry ? entry.ofSystem() : value);
        forModel.replaceAll(value -> value instanceof Kept.Entry entry ? entry.ofModel() : value);

        Function<? super M, String> label = rules.stateLabel;
        String before = label == null ? "" : label.apply(model);
        CallResult expected = CallResult.of(() -> command.model().apply(model, forModel));
        CallResult actual = CallResult.of(() -> command.system().apply(system, forSystem));
        if (keeper != null && expected.thrown() == null && actual.thrown() == null) {
            keeper.add(new Kept.Entry(variable, actual.value(), expected.value()));
        } else {
            expected.require(actual, command.name(), "model", "system");
        }
        checkInvariants(system, model);
        trial.label(Rules.COMMANDS, command.name());
        if (label != null) {
            trial.label("Transitions", before + " -> " + label.apply(model) + " by " + command.name());
        }
    }

    private void checkInvariants(S system, M model) throws Throwable {
        for (StateMachine.Act<? super S, ? super M> invariant : rules.invariants) {
            invariant.accept(system, model);
        }
    }
}
