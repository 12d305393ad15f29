package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.AssertPatterns;
import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.internal.proof.Limit;
import dev.gainsay.prove.internal.range.IntervalState;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.TooLarge;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Runs one method of one version, once, for all inputs. */
public final class Machine {
    private static final int MAX_STEPS = 400_000;

    /** How a run outside the call ended, and whether all of it was modelled. If not, the state is an earlier one. */
    record Aside(State state, boolean whole) {}

    final SharedRunState world;
    final Code code;
    final Goal goal;
    final Heap heap;
    final StackInstructions arithmetic;
    final Classes classes;
    final Statics statics;
    final Library library;
    final CallResolver calls;
    final Interpreter interpreter;
    final Strings strings;
    final ImmutableValues values;
    final Models models;
    final Intrinsics intrinsics;
    final Lambdas lambdas;
    final Outside outside;
    final Edits edits;

    /** The code that the run may execute without having entered it. */
    final Set<Unseen> unseen = new LinkedHashSet<>();

    /** The new objects that other code may have seen. */
    final Set<Term> published = new LinkedHashSet<>();

    Abstraction abstraction = Abstraction.NONE;

    /** Whether a call was left unknown that could have been entered. */
    boolean hid;

    Tactic tactic;
    List<Event> events = new ArrayList<>();
    int inLoops;
    boolean assumes;

    /** The last state that a static initialiser is sure to get to. */
    @Nullable
    State certain;

    /** A run of the other version, whose recursive calls this one tries to match. */
    @Nullable
    SymbolicRun model;

    /** The new object of a constructor that is compared, if it may be one of a subclass. */
    @Nullable
    Term extensible;

    private final Loops loops;
    private final MethodBody root;
    private final Map<String, Term> accidents = new HashMap<>();
    private Predicate<Frame> watched = frame -> false;

    private int steps;
    private int asides;

    /** {@code root} is the method that the whole proof is about, which need not be the one that is run. */
    public Machine(SharedRunState world, Code code, Goal goal, Tactic tactic, MethodBody root) {
        this.world = world;
        this.code = code;
        this.goal = goal;
        this.tactic = tactic;
        this.root = root;
        heap = new Heap(this);
        arithmetic = new StackInstructions(world, code);
        classes = new Classes(this);
        statics = new Statics(this);
        library = new Library(this);
        calls = new CallResolver(this);
        interpreter = new Interpreter(this);
        strings = new Strings(this);
        values = new ImmutableValues(this);
        models = new Models(this);
        intrinsics = new Intrinsics(this);
        lambdas = new Lambdas(this);
        outside = new Outside(this);
        edits = new Edits(this);
        loops = new Loops(this);
    }

    public Machine abstracting(Abstraction told) {
        abstraction = told;
        return this;
    }

    boolean isAside() {
        return asides > 0;
    }

    /** Unknown code may throw, so it is of no use where that is a fault. */
    boolean mayCallUnseen() {
        return !isAside() && goal != Goal.EXCEPTIONS && goal != Goal.PROPERTY;
    }

    boolean isLocal(String type) {
        return !code.isJdk(type) && code.get(type).outerClass != null;
    }

    /** Whether a class comes from the same jar or folder as the method that the proof is about, or from any folder. */
    boolean isOwn(String type) {
        Path entry = code.classPath().files().get(type + ".class");
        return entry != null
                && (entry.equals(code.classPath().files().get(root.owner() + ".class"))
                        || !entry.toString().endsWith(".jar"));
    }

    /** Whether the project makes a {@code LinkedHashMap} that may be in access order, which {@code get} changes. */
    boolean reordersOnReading() {
        return isMentioned("(IFZ)V");
    }

    /** Whether the project has a text among its names and constants. */
    boolean isMentioned(String text) {
        return code.isMentionedBeside(root.owner(), text);
    }

    /** A type of a new object that both versions, and the user's code, can name. */
    String visibleType(Term leaf) {
        String type = Models.face(world.typeOf(leaf));
        return isLocal(type) ? Code.OBJECT : type;
    }

    /** Has a {@link Event.Visit} recorded for each block of these methods. */
    public Machine watching(Predicate<MethodBody> methods) {
        watched = frame -> methods.test(frame.body);
        return this;
    }

    /** Has recursive methods entered where an earlier run, of the other version, does not make the same call. */
    public Machine following(@Nullable SymbolicRun other) {
        // The symbols of its loops mean nothing at this run's calls.
        model = other != null && other.events(Loop.class).isEmpty() ? other : null;
        return this;
    }

    /** Runs a method on the inputs within the given limits, which are by parameter. */
    public SymbolicRun run(MethodBody entry, Map<Integer, Limit> limits) {
        statics.touch(entry.owner());
        State start = new State(world.root, Map.of());
        SymbolicInputs inputs = new SymbolicInputs(this, entry);
        start.trail = start.trail.and(world.terms, inputs.scope(start, limits));
        Frame frame = activate(entry, null, start, inputs.values, false);
        State returned = frame.take(Frame.RETURNED);
        State thrown = frame.take(Frame.THROWN);
        if (returned != null && entry.isConstructor()) {
            returned.push(inputs.values.get(0));
        }
        if (thrown != null && (goal == Goal.EXCEPTIONS || goal == Goal.PROPERTY)) {
            Term exception = thrown.stack.get(0);
            for (Term leaf : Heap.objects(exception)) {
                if (goal == Goal.PROPERTY
                        || (SharedRunState.isNew(leaf) && world.made(leaf).accidental())) {
                    events.add(new Event.Claim(
                            world.terms.and(thrown.guard(), heap.takes(exception, leaf)),
                            "that it throws no " + Code.display(world.typeOf(leaf))));
                }
            }
        }
        return new SymbolicRun(this, inputs, returned, thrown);
    }

    Frame activate(MethodBody body, @Nullable Frame caller, State from, List<Term> arguments, boolean trusting) {
        Frame frame = new Frame(this, body, caller, from.trail, trusting);
        State state = new State(from.trail, from.heap);
        state.locals = new Term[body.node().maxLocals];
        int slot = 0;
        for (Term argument : arguments) {
            state.locals[slot] = argument;
            slot += argument.sort().width() / 32;
        }
        List<Term> lock =
                body.is(Opcodes.ACC_STATIC) ? List.of(world.named("lock", body.owner())) : arguments.subList(0, 1);
        boolean locks = body.is(Opcodes.ACC_SYNCHRONIZED);
        if (locks) {
            outside.synchronise(state, "lock", lock);
        }
        frame.send(0, state);
        loops.pass(frame, -1);
        for (int end : locks ? List.of(Frame.RETURNED, Frame.THROWN) : List.<Integer>of()) {
            frame.waiting.getOrDefault(end, List.of()).forEach(leaving -> outside.synchronise(leaving, "unlock", lock));
        }
        return frame;
    }

    /** Runs code that ran before the call, from an empty heap. */
    Aside aside(MethodBody body, Tactic its, List<Term> arguments) {
        List<Event> outer = events;
        Tactic usual = tactic;
        State outerCertain = certain;
        State start = new State(world.root, Map.of());
        events = new ArrayList<>();
        tactic = its;
        certain = start;
        asides++;
        try {
            State returned = activate(body, null, start, arguments, false).take(Frame.RETURNED);
            boolean whole = returned != null && events.stream().noneMatch(Event.Gap.class::isInstance);
            return new Aside(returned != null && whole ? returned : Objects.requireNonNull(certain), whole);
        } finally {
            asides--;
            events = outer;
            tactic = usual;
            certain = outerCertain;
        }
    }

    void enter(Frame frame, State state, int instructions) {
        world.checkTime();
        steps += instructions;
        if (steps > MAX_STEPS) {
            throw new TooLarge("the code is too large to analyse");

        } else if (watched.test(frame)) {
            Map<Integer, Term> locals = new TreeMap<>();
            IntStream.range(0, state.locals.length)
                    .filter(slot -> state.locals[slot] != null)
                    .forEach(slot -> locals.put(slot, state.local(slot)));
            events.add(new Event.Visit(state.guard(), frame.body, frame.block, frame.caller == null, locals));
        }
    }

    /** False only if intervals show that no run gets there. */
    boolean isReachable(State state) {
        return !IntervalState.given(state.guard(), Map.of()).isEmpty();
    }

    void gap(Frame frame, Term guard, Unmodelled cause) {
        events.add(new Event.Gap(guard, frame.where() + " " + cause.deed() + ", which is not modelled", ""));
    }

    /** Ends a path at a failed assert, unless that is a claim and a handler may take the error. */
    void fail(Frame frame, State state, String message) {
        boolean requires = message.startsWith(AssertPatterns.REQUIRES);
        boolean assumed = requires && frame.caller == null && goal != Goal.PROPERTY;
        boolean inductive = frame.trusted != null && !(requires && frame.equals(frame.trusted));
        boolean ignored = goal == Goal.DEMANDED && !message.startsWith(AssertPatterns.PROVE);
        assumes |= assumed;
        if (!assumed && !inductive && !ignored) {
            events.add(new Event.Claim(state.guard(), "the assert at " + frame.where()));
            if (frame.mayCatch() && goal != Goal.PROPERTY) {
                return;
            }
        } else if (frame.mayCatch() && (assumed || ignored)) {
            throw new Unmodelled("may go on after a failed assert");
        }
        frame.end(state);
    }

    /** An exception of the JVM's own. One object serves for all that nothing can catch. */
    Term accident(String type, boolean catchable) {
        Function<String, Term> make = name -> world.make(name, world.terms.of(0), true);
        return catchable ? make.apply(type) : accidents.computeIfAbsent(type, make);
    }

    /** The name of the unknown function that stands for a recursive method. The two compared methods share theirs. */
    String nameOf(MethodBody callee) {
        return callee.equals(root) ? "itself" : callee.key();
    }

    Term constant(Object value) {
        if (value instanceof Integer number) {
            return world.terms.of(number);
        } else if (value instanceof Long number) {
            return world.terms.constant(Sort.LONG, number);
        } else if (value instanceof Number number) {
            return world.terms.floating(number instanceof Float ? Sort.FLOAT : Sort.DOUBLE, number.doubleValue());
        } else if (value instanceof String text) {
            return world.texts.literal(text);
        } else if (value instanceof Type type && type.getSort() != Type.METHOD) {
            Term literal = world.named("java/lang/Class", type.getInternalName());
            world.classLiterals.put(literal, type.getInternalName());
            return literal;
        }
        throw new Unmodelled("loads a dynamic constant");
    }
}
