package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.proof.Limit;
import dev.gainsay.prove.internal.run.Abstraction;
import dev.gainsay.prove.internal.run.Event;
import dev.gainsay.prove.internal.run.Goal;
import dev.gainsay.prove.internal.run.Machine;
import dev.gainsay.prove.internal.run.Models;
import dev.gainsay.prove.internal.run.SharedRunState;
import dev.gainsay.prove.internal.run.SymbolicRun;
import dev.gainsay.prove.internal.run.Tactic;
import dev.gainsay.prove.internal.solve.FormulaDecider;
import dev.gainsay.prove.internal.solve.Solver;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.TooLarge;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Answers questions about methods, each within a budget. It owns a solver's process, and is for one thread at a time. */
public final class Prover implements AutoCloseable {
    /** How the reason starts when the prover itself went wrong. */
    public static final String FAULT = "a fault in the prover: ";

    /** Terms are walked recursively, and those of an unrolled loop are deep. */
    private static final long STACK_BYTES = 512L << 20;

    private record Sides(Code old, Code next, boolean sharesLibraries) {}

    private final Solver solver;
    private final IdentityHashMap<ClassPath, Code> codes = new IdentityHashMap<>();
    private final Map<Sides, SharedState> sharedStates = new HashMap<>();
    private final Map<List<Object>, DeferredCode> sequels = new HashMap<>();

    /** {@code warnings} is told, once, if the solver does not work. */
    public Prover(Consumer<String> warnings) {
        this(new Solver(warnings));
    }

    public Prover(Solver solver) {
        this.solver = solver;
    }

    /** Starts the solver if it is not running, so that no budget has to pay for that. */
    public void warmUp() {
        solver.start();
    }

    /** Whether two versions of a method behave alike, with assertions off. */
    public ProofResult equivalent(MethodReference old, MethodReference next, Duration budget) {
        return equivalent(old, next, Goal.BEHAVIOUR, budget);
    }

    /** With {@link Goal#OUTPUT}, they also have to print alike. */
    public ProofResult equivalent(MethodReference old, MethodReference next, Goal goal, Duration budget) {
        long deadline = deadline(budget);
        return guarded(() -> compare(old, next, goal, deadline), ProofResult.Open::new);
    }

    /** Whether two methods of one class path agree wherever their assumptions hold, and break no assert. */
    public ProofResult agree(MethodReference one, MethodReference other, Duration budget) {
        long deadline = deadline(budget);
        return guarded(() -> settle(question(Goal.AGREEMENT, Map.of(), one, other), deadline), ProofResult.Open::new);
    }

    /** Whether a method can go wrong, for arguments within limits that are by parameter. */
    public ProofResult holds(MethodReference subject, Goal goal, Map<Integer, Limit> limits, Duration budget) {
        long deadline = deadline(budget);
        return guarded(() -> settle(question(goal, limits, subject), deadline), ProofResult.Open::new);
    }

    /**
     * Arguments that may take a method to each of some blocks.
     *
     * @param blocks their numbers in {@code ControlFlow}, by {@code owner.name(descriptor)}
     */
    public List<List<@Nullable Object>> reach(
            MethodReference subject, Map<String, ? extends Set<Integer>> blocks, Duration budget) {
        long deadline = deadline(budget);
        List<List<@Nullable Object>> leads = new ArrayList<>();
        return guarded(
                () -> {
                    Question.Version version = version(subject);
                    SharedRunState world = new SharedRunState(version.code(), deadline);
                    SymbolicRun run = new Machine(
                                    world, version.code(), Goal.BEHAVIOUR, TacticSequence.SHALLOW, version.body())
                            .watching(body -> blocks.containsKey(body.key()))
                            .run(version.body(), Map.of());
                    Map<String, Term> ways = new LinkedHashMap<>();
                    run.events(Event.Visit.class).stream()
                            .filter(visit -> Objects.requireNonNull(
                                            blocks.get(visit.body().key()))
                                    .contains(visit.block()))
                            .forEach(visit -> ways.merge(
                                    Tactic.key(visit.body(), visit.block()), visit.guard(), world.terms::or));
                    FormulaDecider judge = new FormulaDecider(solver, deadline);
                    ways.values().forEach(way -> leads.addAll(run.inputs().meeting(way, judge)));
                    return leads;
                },
                reason -> leads);
    }

    /** The invariant at each block of a method. */
    public Explanation explain(MethodReference subject, Duration budget) {
        long deadline = deadline(budget);
        return guarded(
                () -> {
                    Question.Version version = version(subject);
                    return Explanation.of(
                            version.code(), version.body(), new FormulaDecider(solver, deadline), deadline);
                },
                reason -> new Explanation(
                        Code.display(subject.owner()) + "#" + subject.name(), List.of(), List.of(reason)));
    }

    /** Nothing that a property leaves behind is called. */
    private ProofResult settle(Question question, long deadline) {
        TacticSequence inquiry = new TacticSequence(question, solver, deadline);
        ProofResult verdict = inquiry.settle();
        if (verdict instanceof ProofResult.Proved && question.goal() != Goal.PROPERTY) {
            Question.Version version = question.versions().get(0);
            Path home = Objects.requireNonNull(
                    version.code().classPath().files().get(version.body().owner() + ".class"));
            DeferredCode later = sequels.computeIfAbsent(
                    List.of(version.code(), home), any -> new DeferredCode(version.code(), home));
            for (SymbolicRun run : inquiry.grounds.get(0).runs) {
                String objection = later.objection(run, question.goal());
                if (objection != null) {
                    return new ProofResult.Open(objection);
                }
            }
        }
        return verdict;
    }

    private ProofResult compare(MethodReference old, MethodReference next, Goal goal, long deadline) {
        Question.Version before = version(old);
        Question.Version after = version(next);
        Sides sides = new Sides(
                before.code(),
                after.code(),
                VersionPair.sharesLibraries(before.body().owner(), before.code(), after.code()));
        SharedState state = sharedStates.computeIfAbsent(
                sides, any -> new SharedState(new VersionPair(sides.old, sides.next, sides.sharesLibraries)));
        return new Equivalence(state, solver, goal, deadline).prove(old.owner(), before.body(), after.body());
    }

    private Question question(Goal goal, Map<Integer, Limit> limits, MethodReference... subjects) {
        List<Question.Version> versions = Stream.of(subjects).map(this::version).toList();
        for (int i = 0; i < subjects.length && goal != Goal.PROPERTY; i++) {
            requireNoOverride(
                    subjects[i], versions.get(i).code(), versions.get(i).body());
        }
        if (versions.stream()
                        .map(version -> version.body().node().desc)
                        .distinct()
                        .count()
                > 1) {
            throw new Unmodelled("has other types than its counterpart");
        }
        return new Question(versions, goal, limits);
    }

    private Question.Version version(MethodReference subject) {
        Code code = codes.computeIfAbsent(subject.classPath(), classPath -> new Code(classPath, Models::read));
        MethodBody body = code.method(subject.owner(), subject.name(), subject.descriptor());
        if (body.isJdk() || (body.isConstructor() && !body.owner().equals(subject.owner()))) {
            throw new Unmodelled("is inherited from " + Code.display(body.owner()));
        }
        return new Question.Version(code, body, Abstraction.NONE);
    }

    /** A search calls the method on subclasses too. A test is only ever run on its own class. */
    private static void requireNoOverride(MethodReference subject, Code code, MethodBody body) {
        boolean fixed = body.isConstructor()
                || body.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)
                || code.is(subject.owner(), Opcodes.ACC_FINAL);
        if (!fixed
                && (code.is(subject.owner(), Opcodes.ACC_INTERFACE)
                        || code.isOverridden(subject.owner(), subject.name(), subject.descriptor()))) {
            throw new Unmodelled("can be overridden, so that a call may run other code");
        }
    }

    private static long deadline(Duration budget) {
        return System.nanoTime() + budget.toNanos();
    }

    private static <T> T guarded(Callable<T> work, Function<String, T> otherwise) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(null, task, "gainsay-prover", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get();
        } catch (InterruptedException e) {
            thread.interrupt();
            awaitEnd(thread);
            Thread.currentThread().interrupt();
            return otherwise.apply("the proof was interrupted");
        } catch (ExecutionException e) {
            Throwable cause = e.getCause();
            if (cause instanceof Unmodelled unmodelled) {
                return otherwise.apply("it " + unmodelled.deed() + ", which is not modelled");
            }
            return otherwise.apply(
                    cause instanceof TooLarge || cause instanceof BadInput
                            ? String.valueOf(cause.getMessage())
                            : FAULT + cause);
        }
    }

    /** The solver must not be closed while the work can still start it again. */
    private static void awaitEnd(Thread work) {
        try {
            work.join();
        } catch (InterruptedException again) {
            Thread.currentThread().interrupt();
        }
    }

    /** Drops the classes read so far. */
    void forget() {
        codes.clear();
        sharedStates.clear();
        sequels.clear();
    }

    @Override
    public void close() {
        solver.close();
    }
}
