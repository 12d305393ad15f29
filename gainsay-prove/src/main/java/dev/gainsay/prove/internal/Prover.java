package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.proof.Limit;
import dev.gainsay.prove.internal.run.Assumption;
import dev.gainsay.prove.internal.run.Event;
import dev.gainsay.prove.internal.run.Goal;
import dev.gainsay.prove.internal.run.Machine;
import dev.gainsay.prove.internal.run.SymbolicRun;
import dev.gainsay.prove.internal.run.Tactic;
import dev.gainsay.prove.internal.run.World;
import dev.gainsay.prove.internal.solve.FormulaDecider;
import dev.gainsay.prove.internal.solve.Solver;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.TooLarge;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BiPredicate;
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

    private final Solver solver;
    private final IdentityHashMap<ClassPath, Code> codes = new IdentityHashMap<>();
    private final Map<List<Code>, SharedState> kinships = new HashMap<>();
    private final Map<Code, Sequels> sequels = new HashMap<>();

    /** Takes where to say, once, that the solver does not work. */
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
        return guarded(() -> compare(old, next, goal, deadline, new HashSet<>()), ProofResult.Open::new);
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
                    World world = new World(version.code(), deadline);
                    SymbolicRun run = new Machine(
                                    world, version.code(), Goal.BEHAVIOUR, Inquiry.SHALLOW, version.body())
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
        Inquiry inquiry = new Inquiry(question, solver, deadline);
        ProofResult verdict = inquiry.settle();
        if (verdict instanceof ProofResult.Proved && question.goal() != Goal.PROPERTY) {
            Sequels later = sequels.computeIfAbsent(question.versions().get(0).code(), Sequels::new);
            for (SymbolicRun run : inquiry.grounds.get(0).runs) {
                String objection = later.objection(run, question.goal());
                if (objection != null) {
                    return new ProofResult.Open(objection);
                }
            }
        }
        return verdict;
    }

    /** Takes the methods that are being proved already, which a proof of state that they share may rely on. */
    private ProofResult compare(
            MethodReference old, MethodReference next, Goal goal, long deadline, Set<String> supposed) {
        supposed.add(old.owner() + "." + old.name() + old.descriptor());
        Question question = question(goal, Map.of(), old, next);
        Inquiry inquiry = new Inquiry(question, solver, deadline);
        ProofResult verdict = inquiry.settle();
        if (!(verdict instanceof ProofResult.Proved proved)) {
            return verdict;
        }
        Set<Assumption> assumptions = EnumSet.copyOf(proved.assumptions());
        BiPredicate<String, String> equivalent = (owner, signature) -> {
            int split = signature.indexOf('(');
            Function<MethodReference, MethodReference> like = side -> new MethodReference(
                    side.classPath(), owner, signature.substring(0, split), signature.substring(split));
            if (supposed.contains(owner + "." + signature)) {
                return true;
            } else if (compare(like.apply(old), like.apply(next), goal, deadline, supposed)
                    instanceof ProofResult.Proved other) {
                assumptions.addAll(other.assumptions());
                return true;
            }
            return false;
        };
        SharedState sharedState = kinships.computeIfAbsent(
                question.versions().stream().map(Question.Version::code).toList(),
                both -> new SharedState(both.get(0), both.get(1)));
        for (ProofAttempt ground : inquiry.grounds) {
            String objection = sharedState.objection(ground, equivalent);
            if (objection != null) {
                return new ProofResult.Open(objection);
            } else if (!ground.world.consulted.isEmpty()) {
                assumptions.add(Assumption.SAME_STATE);
            }
        }
        return new ProofResult.Proved(assumptions, true);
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
        Code code = codes.computeIfAbsent(subject.classPath(), Code::new);
        MethodBody body = code.method(subject.owner(), subject.name(), subject.descriptor());
        if (body.isJdk() || (body.isConstructor() && !body.owner().equals(subject.owner()))) {
            throw new Unmodelled("is inherited from " + Code.display(body.owner()));
        }
        return new Question.Version(code, body);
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
        kinships.clear();
        sequels.clear();
    }

    @Override
    public void close() {
        solver.close();
    }
}
