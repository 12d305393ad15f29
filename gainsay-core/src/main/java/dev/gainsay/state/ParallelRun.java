package dev.gainsay.state;

import dev.gainsay.Gen;
import dev.gainsay.Trial;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.schedule.Scheduler;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.CallResult;
import dev.gainsay.internal.trial.Contradiction;
import dev.gainsay.internal.trial.InternalAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Some commands, then some on each of several threads, then some more. It passes if it is linearizable: the model gives
 * the same answers in some order in which a command that ended before another began comes first.
 */
final class ParallelRun<S, M> {
    /** The orders to check grow with the factorial of this. */
    private static final int MAX_PARALLEL = 6;

    private static final int MAX_BEFORE = 5;
    private static final int MAX_AFTER = 2;

    /** One call. Its lane is 0 before the threads, then a thread's number, and one more after them. */
    private final class Step {
        final Command<S, M> command;
        final int lane;
        final Supplier<List<@Nullable Object>> arguments;
        String text = "";
        int began;
        int ended;

        @Nullable
        CallResult reply;

        Step(Command<S, M> command, int lane, Supplier<List<@Nullable Object>> arguments) {
            this.command = command;
            this.lane = lane;
            this.arguments = arguments;
        }

        CallResult on(M model) {
            List<@Nullable Object> values = arguments.get();
            return CallResult.of(() -> command.model().apply(model, values));
        }

        /** Until they have run, only the lanes order the steps. */
        boolean precedes(Step other) {
            if (reply != null) {
                return ended < other.began;
            }
            return lane == other.lane
                    ? steps.indexOf(this) < steps.indexOf(other)
                    : lane == 0 || other.lane > rules.threads;
        }
    }

    private final Rules<S, M> rules;
    private final Trial trial;
    private final Attempt attempt;
    private final Tape tape;
    private final List<Step> steps = new ArrayList<>();
    private Supplier<@Nullable Object> setUp = () -> null;
    private int clock;
    private @Nullable Throwable brokenInvariant;

    ParallelRun(Rules<S, M> rules, Trial trial) {
        this.rules = rules;
        this.trial = trial;
        attempt = InternalAccess.of(trial, Attempt.class);
        rules.announce(attempt);
        tape = attempt.tape();
        if (rules.commands.stream().anyMatch(command -> command.results() != null)) {
            throw new IllegalStateException(
                    "Results that are kept with into cannot be used in parallel: give the commands keys instead.");
        }
    }

    void run() throws Throwable {
        if (rules.setUp != null) {
            Plan<?> plan = InternalAccess.of(rules.setUp, Plan.class);
            int start = tape.size();
            attempt.draw(plan, "setUp");
            int end = tape.size();
            setUp = () -> plan.value(reread(start, end));
        }
        S system = rules.system.apply(setUp.get());
        try (AutoCloseable closing = CommandSequence.closer(system)) {
            String receiver = JavaPrinter.nameFor(system.getClass());
            draw(0, Math.min(MAX_BEFORE, rules.maxSteps), receiver);
            for (int lane = 1; lane <= rules.threads; lane++) {
                draw(lane, Math.min(MAX_PARALLEL / rules.threads, rules.maxSteps), "thread " + lane + ": " + receiver);
            }
            draw(rules.threads + 1, Math.min(MAX_AFTER, rules.maxSteps), "then: " + receiver);
            List<Scheduler.Work> threads = new ArrayList<>();
            for (int i = 1; i <= rules.threads; i++) {
                int lane = i;
                threads.add(() -> perform(lane, system));
            }
            perform(0, system);
            attempt.schedules().run(tape, threads);
            perform(rules.threads + 1, system);
            if (!isLinearizable(new ArrayList<>(), system)) {
                throw brokenInvariant != null ? brokenInvariant : contradiction();
            }
        }
    }

    private Tape reread(int start, int end) {
        Tape again = new Tape();
        again.reread(tape, start, end);
        return again;
    }

    /** A step whose precondition fails in any order is passed over. */
    private void draw(int lane, int max, String receiver) throws Exception {
        Chance chance = tape.chance();
        int least = lane == 0 ? 0 : 1;
        int planned = chance == null ? tape.plannedSize(0, max) : (int) chance.between(least, max);
        tape.open(Span.LIST);
        for (int i = 0; tape.more(i, planned, 0, max); i++) {
            Command<S, M> command = rules.commands.get(tape.pick(rules.commands.size()));
            List<Gen<?>> gens = generators(command);
            if (gens != null) {
                Arguments arguments = new Arguments(gens.stream()
                        .<Plan<?>>map(gen -> InternalAccess.of(gen, Plan.class))
                        .toList());
                int start = tape.size();
                arguments.value(tape);
                int end = tape.size();
                Step step = new Step(command, lane, () -> arguments.value(reread(start, end)));
                steps.add(step);
                if (rules.hasPreconditions && !isAllowed(new ArrayList<>())) {
                    steps.remove(step);
                } else {
                    step.text = receiver + "." + command.name();
                    attempt.drew(arguments, step.text + "(", start);
                    trial.label(Rules.COMMANDS, command.name());
                }
            }
            tape.close();
        }
        tape.close();
    }

    /** A generator that depends on the model sees it as it is after the steps so far, one lane after another. */
    private @Nullable List<Gen<?>> generators(Command<S, M> command) throws Exception {
        Function<? super M, ? extends Gen<?>> dependent = command.dependent();
        if (dependent == null) {
            return command.arguments();
        }
        M model = after(steps);
        try (AutoCloseable closing = CommandSequence.closer(model)) {
            return command.precondition().test(model) ? List.of(dependent.apply(model)) : null;
        }
    }

    /** A model cannot be copied, so it is made anew. */
    private M after(List<Step> order) {
        M model = rules.model.apply(setUp.get());
        order.forEach(step -> step.on(model));
        return model;
    }

    private List<Step> next(List<Step> order) {
        List<Step> left = new ArrayList<>(steps);
        left.removeAll(order);
        return left.stream()
                .filter(step -> left.stream().noneMatch(other -> !other.equals(step) && other.precedes(step)))
                .toList();
    }

    private boolean isAllowed(List<Step> order) throws Exception {
        for (Step step : next(order)) {
            M model = after(order);
            try (AutoCloseable closing = CommandSequence.closer(model)) {
                order.add(step);
                if (!step.command.precondition().test(model) || !isAllowed(order)) {
                    return false;
                }
                order.remove(step);
            }
        }
        return true;
    }

    private void perform(int lane, S system) {
        for (Step step : steps) {
            if (step.lane == lane) {
                List<@Nullable Object> values = step.arguments.get();
                attempt.schedules().point("begins " + step.command.name());
                step.began = clock++;
                step.reply = CallResult.of(() -> step.command.system().apply(system, values));
                step.ended = clock++;
            }
        }
    }

    private boolean isLinearizable(List<Step> order, S system) throws Exception {
        if (order.size() == steps.size()) {
            return rules.invariants.isEmpty() || keepsInvariants(system, after(order));
        }
        for (Step step : next(order)) {
            M model = after(order);
            try (AutoCloseable closing = CommandSequence.closer(model)) {
                order.add(step);
                if (step.on(model).agreesWith(Objects.requireNonNull(step.reply)) && isLinearizable(order, system)) {
                    return true;
                }
                order.remove(step);
            }
        }
        return false;
    }

    private boolean keepsInvariants(S system, M model) {
        try (AutoCloseable closing = CommandSequence.closer(model)) {
            for (StateMachine.Act<? super S, ? super M> invariant : rules.invariants) {
                invariant.accept(system, model);
            }
            return true;
        } catch (Throwable broken) {
            brokenInvariant = broken;
            return false;
        }
    }

    private Contradiction contradiction() {
        StringBuilder text = new StringBuilder("Not linearizable: in no order does the model give these answers.");
        Throwable thrown = null;
        for (Step step : steps) {
            text.append("\n    ").append(step.text).append(' ').append(step.reply);
            thrown =
                    thrown != null ? thrown : Objects.requireNonNull(step.reply).thrown();
        }
        Contradiction contradiction = new Contradiction("not linearizable", text.toString(), null);
        if (thrown != null) {
            contradiction.addSuppressed(thrown);
        }
        return contradiction;
    }
}
