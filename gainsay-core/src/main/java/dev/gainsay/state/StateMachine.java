package dev.gainsay.state;

import dev.gainsay.Body;
import dev.gainsay.Check;
import dev.gainsay.Definition;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Trial;
import dev.gainsay.internal.trial.CallResult;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs random sequences of commands on a system and on a simpler model, and requires that they answer alike: with equal
 * values, or the same class of exception. It is immutable, and each method gives a new one.
 *
 * <pre>{@code
 * StateMachine.of(() -> new RingBuffer(3), () -> new ArrayDeque<Integer>())
 *         .command("offer", Gens.ints(), RingBuffer::offer, Deque::offer).when(deque -> deque.size() < 3)
 *         .command("poll", RingBuffer::poll, Deque::poll)
 *         .invariant((buffer, deque) -> assertEquals(deque.size(), buffer.size()))
 *         .property()
 *         .check();
 * }</pre>
 *
 * <p>A command's name is that of the system's method, so that a failing sequence prints as Java.
 *
 * @param <S> the system
 * @param <M> the model
 */
public final class StateMachine<S, M> {
    /** A call with one argument. */
    @FunctionalInterface
    public interface Call<T, A extends @Nullable Object> {
        @Nullable
        Object apply(T target, A argument) throws Throwable;
    }

    /** A call with two arguments. */
    @FunctionalInterface
    public interface Call2<T, A extends @Nullable Object, B extends @Nullable Object> {
        @Nullable
        Object apply(T target, A first, B second) throws Throwable;
    }

    /** A call with one argument and no result, or an invariant of a system and its model. */
    @FunctionalInterface
    public interface Act<T, A extends @Nullable Object> {
        void accept(T target, A argument) throws Throwable;
    }

    /** A call with two arguments and no result. */
    @FunctionalInterface
    public interface Act2<T, A extends @Nullable Object, B extends @Nullable Object> {
        void accept(T target, A first, B second) throws Throwable;
    }

    private final Rules<S, M> rules;

    private StateMachine(Rules<S, M> rules) {
        this.rules = rules;
    }

    /** A machine with no commands yet. Each try makes a new system and model, and closes those that can be closed. */
    public static <S, M> StateMachine<S, M> of(Supplier<S> system, Supplier<M> model) {
        return new StateMachine<>(new Rules<>(null, none -> system.get(), none -> model.get()));
    }

    /** As {@link #of(Supplier, Supplier)}, with both made from a drawn value, such as a capacity. */
    public static <C, S, M> StateMachine<S, M> of(
            Gen<C> setUp, Function<? super C, S> system, Function<? super C, M> model) {
        return new StateMachine<>(
                new Rules<>(setUp, drawn -> system.apply(cast(drawn)), drawn -> model.apply(cast(drawn))));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"
    }) // It was drawn from a generator of that type.
    private static <T extends @Nullable Object> T cast(@Nullable Object drawn) {
        return (T) drawn;
    }

    /** Adds a command whose results must agree. */
    public StateMachine<S, M> command(String name, Definition<? super S, ?> system, Definition<? super M, ?> model) {
        return add(new Command<>(
                name, List.of(), null, (target, none) -> system.apply(target), (target, none) -> model.apply(target)));
    }

    public <A extends @Nullable Object> StateMachine<S, M> command(
            String name, Gen<A> argument, Call<? super S, ? super A> system, Call<? super M, ? super A> model) {
        return add(new Command<>(name, List.of(argument), null, one(system), one(model)));
    }

    /** Adds a command whose argument depends on the model, such as an index within its size. */
    public <A extends @Nullable Object> StateMachine<S, M> command(
            String name,
            Function<? super M, Gen<A>> argument,
            Call<? super S, ? super A> system,
            Call<? super M, ? super A> model) {
        return add(new Command<S, M>(name, List.of(), argument, one(system), one(model)));
    }

    public <A extends @Nullable Object, B extends @Nullable Object> StateMachine<S, M> command(
            String name,
            Gen<A> first,
            Gen<B> second,
            Call2<? super S, ? super A, ? super B> system,
            Call2<? super M, ? super A, ? super B> model) {
        return add(new Command<>(name, List.of(first, second), null, two(system), two(model)));
    }

    /** Adds a command that has no result to compare. */
    public StateMachine<S, M> action(String name, Body<? super S> system, Body<? super M> model) {
        return command(name, silent(system), silent(model));
    }

    public <A extends @Nullable Object> StateMachine<S, M> action(
            String name, Gen<A> argument, Act<? super S, ? super A> system, Act<? super M, ? super A> model) {
        return command(name, argument, silent(system), silent(model));
    }

    public <A extends @Nullable Object> StateMachine<S, M> action(
            String name,
            Function<? super M, Gen<A>> argument,
            Act<? super S, ? super A> system,
            Act<? super M, ? super A> model) {
        return command(name, argument, silent(system), silent(model));
    }

    public <A extends @Nullable Object, B extends @Nullable Object> StateMachine<S, M> action(
            String name,
            Gen<A> first,
            Gen<B> second,
            Act2<? super S, ? super A, ? super B> system,
            Act2<? super M, ? super A, ? super B> model) {
        return command(name, first, second, silent(system), silent(model));
    }

    /** Runs the command that was added last only when the model meets a precondition. */
    public StateMachine<S, M> when(Predicate<? super M> precondition) {
        return amend(last -> last.when(precondition)).change(copy -> copy.hasPreconditions = true);
    }

    /** Keeps the results of the command that was added last for later commands, and does not compare them. */
    public StateMachine<S, M> into(Results<?> results) {
        return amend(last -> last.into(results));
    }

    /** Adds what must hold of the system and the model at the start and after every command. It fails by throwing. */
    public StateMachine<S, M> invariant(Act<? super S, ? super M> invariant) {
        return change(copy -> copy.invariants.add(invariant));
    }

    /** Names the model's states, so that the table {@code Transitions} counts which command led from which to which. */
    public StateMachine<S, M> labelStates(Function<? super M, String> label) {
        return change(copy -> copy.stateLabel = label);
    }

    /** Sets the most commands in one sequence. The default is 100. */
    public StateMachine<S, M> maxSteps(int steps) {
        if (steps < 1) {
            throw new IllegalArgumentException(
                    "A sequence of at most " + steps + " commands tests nothing: give at least 1.");
        }
        return change(copy -> copy.maxSteps = steps);
    }

    /**
     * Runs commands on 2 or 3 threads at once, as {@link Trial#inParallel} does, and requires that the system is
     * linearizable: the model gives the same answers in some order of the commands that keeps each one after those that
     * ended before it began. Invariants are then checked at the end only.
     */
    public StateMachine<S, M> inParallel(int threads) {
        if (threads < 2 || threads > 3) {
            throw new IllegalArgumentException("Cannot run commands on " + threads + " threads: give 2 or 3.");
        }
        return change(copy -> copy.threads = threads);
    }

    /** The property that every sequence agrees. */
    public Check property() {
        return Gainsay.property(this::run);
    }

    /** Runs one sequence, as part of a try. */
    public void run(Trial trial) throws Throwable {
        if (rules.commands.isEmpty()) {
            throw new IllegalStateException("The state machine has no commands: add one with command or action.");
        }
        if (rules.threads == 1) {
            new CommandSequence<>(rules, trial).run();
        } else {
            new ParallelRun<>(rules, trial).run();
        }
    }

    private StateMachine<S, M> add(Command<S, M> command) {
        return change(copy -> copy.commands.add(command));
    }

    private StateMachine<S, M> amend(UnaryOperator<Command<S, M>> amendment) {
        int last = rules.commands.size() - 1;
        if (last < 0) {
            throw new IllegalStateException("There is no command to apply this to: add the command first.");
        }
        return change(copy -> copy.commands.set(last, amendment.apply(copy.commands.get(last))));
    }

    private StateMachine<S, M> change(Consumer<Rules<S, M>> change) {
        Rules<S, M> copy = rules.copy();
        change.accept(copy);
        return new StateMachine<>(copy);
    }

    private static <T, A extends @Nullable Object> Call<T, List<?>> one(Call<? super T, A> call) {
        return (target, arguments) -> call.apply(target, cast(arguments.get(0)));
    }

    private static <T, A extends @Nullable Object, B extends @Nullable Object> Call<T, List<?>> two(
            Call2<? super T, A, B> call) {
        return (target, arguments) -> call.apply(target, cast(arguments.get(0)), cast(arguments.get(1)));
    }

    private static <T> Definition<T, Object> silent(Body<T> body) {
        return target -> {
            body.accept(target);
            return CallResult.NOTHING;
        };
    }

    private static <T, A extends @Nullable Object> Call<T, A> silent(Act<T, A> act) {
        return (target, argument) -> {
            act.accept(target, argument);
            return CallResult.NOTHING;
        };
    }

    private static <T, A extends @Nullable Object, B extends @Nullable Object> Call2<T, A, B> silent(
            Act2<T, A, B> act) {
        return (target, first, second) -> {
            act.accept(target, first, second);
            return CallResult.NOTHING;
        };
    }
}
