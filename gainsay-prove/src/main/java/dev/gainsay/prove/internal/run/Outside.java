package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * Calls that are not entered.
 *
 * <p>One term, the <em>history</em>, stands for all that the code outside a run has been able to see: each call so far
 * with its arguments, and each write that came before one. A call's result, its exception and every field afterwards are
 * unknown functions of it. Two runs that end with the same history have therefore made the same calls, and whatever the
 * callees do, they did it to both.
 */
final class Outside {
    /** What changes something that the prover takes to be fixed, or shows something that it does not follow. */
    private static final Pattern UNSETTLING =
            Pattern.compile("java/lang/(System\\.set(In|Out|Err)|String\\.intern|\\w*StringBuilder\\.capacity)");

    private static final String THROWN = "thrown by a call";

    private final Machine machine;
    private final SharedRunState world;
    private final Terms terms;
    private final Code code;

    Outside(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
        code = machine.code;
    }

    /** Notes what a method of the JDK can see of the program, and refuses it if that is too much. */
    void admit(MethodBody named) {
        Reflection reflection = Reflection.of(named.owner(), named.node().name);
        if (reflection == Reflection.MEMBERS
                || reflection == Reflection.PRIVATE_MEMBERS
                || reflection == Reflection.CODE
                || UNSETTLING.matcher(named.owner() + "." + named.node().name).matches()) {
            throw new Unmodelled("calls " + named);
        }
        world.readsResources |= reflection == Reflection.RESOURCES;
        world.testsAnyClass |= reflection == Reflection.HIERARCHY;
    }

    /** Makes a call as an unknown function. A virtual one goes by its name alone, since the receiver picks the code. */
    void call(Frame frame, State state, MethodBody named, boolean virtual, List<Term> arguments) {
        MethodNode method = named.node();
        String folder = named.is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED) ? "" : Code.folder(named.owner());
        call(frame, state, virtual ? folder + method.name + method.desc : named.key(), named, virtual, arguments);
    }

    /** {@code name} is that of the unknown function. */
    void call(Frame frame, State state, String name, MethodBody named, boolean virtual, List<Term> arguments) {
        MethodNode method = named.node();
        admit(named);
        if (!machine.mayCallUnseen()) {
            throw new Unmodelled("calls " + named);
        }

        String owner = virtual ? receiverType(arguments.get(0), named.owner()) : named.owner();
        if (method.name.equals("clone") && named.isJdk()) {
            // The copy is a new object of the receiver's class.
            typesOf(arguments.get(0), named.inputs().get(0))
                    .filter(type -> !code.isJdk(type))
                    .forEach(type -> {
                        world.consulted.add(type);
                        world.exposed.add(type);
                    });
        }
        Set<String> handed = new TreeSet<>();
        for (int i = virtual ? 1 : 0; i < arguments.size(); i++) {
            typesOf(arguments.get(i), named.inputs().get(i)).forEach(handed::add);
        }
        if (virtual && code.isJdk(owner) && method.name.matches("equals|hashCode|toString")) {
            // A container asks its elements.
            Heap.objects(arguments.get(0)).stream().flatMap(this::elementTypes).forEach(handed::add);
        }
        Term history = happen(state, name, arguments, handed, machine.edits.of(owner, named, virtual, arguments));
        machine.unseen.add(new Unseen.Invocation(virtual, owner, method.name, method.desc, handed));
        world.assumptions.add(Assumption.UNSEEN);

        mayThrow(frame, state, THROWN, List.of(history));
        Type result = Type.getReturnType(method.desc);
        if (result.getSort() != Type.VOID) {
            List<GenericType> generic = GenericType.ofMethod(method);
            Term value = world.apply("result of " + name, result, generic.get(generic.size() - 1), List.of(history));
            state.push(machine.classes.seenAs(value, result));
        }
    }

    private String receiverType(Term receiver, String declared) {
        List<String> types =
                Heap.objects(receiver).stream().map(world::typeOf).distinct().toList();
        String type = types.size() == 1 ? Models.face(types.get(0)) : declared;
        return !type.startsWith("[") && code.isSubtype(type, declared) && !machine.isLocal(type) ? type : declared;
    }

    /** The types of what a callee can find in an argument, as far as declarations tell. */
    private Stream<String> typesOf(Term argument, Type declared) {
        if (declared.getSort() < Type.ARRAY) {
            return Stream.empty();
        }
        return Heap.objects(argument).stream()
                .filter(leaf -> !SharedRunState.isNew(leaf))
                .flatMap(leaf -> {
                    String known = world.typeOf(leaf);
                    return Stream.concat(
                            Stream.of(known.equals(Code.OBJECT) ? declared.getInternalName() : known),
                            elementTypes(leaf));
                });
    }

    private Stream<String> elementTypes(Term leaf) {
        return world.genericTypeOf(leaf).arguments().stream().flatMap(GenericType::names);
    }

    /** Has an unknown function say what is thrown, or null for nothing. */
    void mayThrow(Frame frame, State state, String function, List<Term> arguments) {
        Term exception = world.apply(function, Type.getObjectType(Throwables.THROWABLE), arguments);
        frame.raise(frame.split(state, terms.not(terms.isZero(exception))), exception);
    }

    /** A call that exits or never returns counts as throwing something that no handler can take. */
    Term endsForGood(Term exception) {
        return terms.mapLeaves(
                exception,
                leaf -> machine.goal.compares()
                                && leaf.is(Op.APPLY)
                                && leaf.name().equals(THROWN)
                        ? terms.apply("never returns", Sort.BOOL, List.of(leaf))
                        : terms.of(false));
    }

    /** Lets other threads see all that was written and write what they like, as a lock or a volatile field does. */
    void synchronise(State state, String how, List<Term> objects) {
        if (machine.goal.compares() && !machine.isAside()) {
            world.assumptions.add(Assumption.ONE_THREAD);
            var unused = happen(state, how, objects, new HashSet<>(), machine.edits.any());
        }
    }

    /** Adds an event to the history and to some other versions of the world, and returns that. */
    private Term happen(State state, String event, List<Term> arguments, Set<String> handed, List<Cell> versions) {
        List<Term> parts = new ArrayList<>(share(state, arguments, handed));
        parts.add(state.get(world.history));
        Term history = terms.apply(event, Sort.HISTORY, parts);
        state.heap.put(world.history, history);
        state.heap.put(world.calls, history);
        versions.forEach(version -> state.heap.put(version, history));
        return history;
    }

    /**
     * Puts every write so far into the history, with the new objects among some values, and forgets what the fields held.
     *
     * @param handed gains the types of those objects
     * @return the values, in which no object is new any more
     */
    List<Term> share(State state, List<Term> values, Set<String> handed) {
        if (machine.isAside()) {
            throw new Unmodelled("hands an object to other code");
        }
        Map<Cell, Term> written = written(state);
        Map<Cell, Term> unwritten = new HashMap<>();
        written.keySet().forEach(cell -> unwritten.put(cell, state.unwritten(cell)));
        Publication publication = new Publication(machine, state, handed);
        List<Term> shared = values.stream().map(publication::of).toList();
        written.replaceAll((cell, value) -> publication.of(value));
        for (Cell version : List.of(world.calls, world.edits, world.editsOfGiven)) {
            state.heap.put(version, after(state.get(version), backing(written), unwritten::get));
        }
        state.heap.put(world.history, after(publication.history(), written, unwritten::get));
        written.forEach((cell, value) -> {
            if (cell.changes()) {
                state.heap.remove(cell);
            } else {
                state.heap.put(cell, value);
            }
        });
        return shared;
    }

    List<Term> share(State state, List<Term> values) {
        return share(state, values, new HashSet<>());
    }

    /** One of the world's versions, together with the writes since then that a given collection could show. */
    Term version(State state, Cell cell) {
        if (backing(written(state)).values().stream().anyMatch(Heap::holdsNew)) {
            var unused = share(state, List.of());
        }
        return after(state.get(cell), backing(written(state)), state::unwritten);
    }

    private Map<Cell, Term> written(State state) {
        Map<Cell, Term> written = new TreeMap<>(Comparator.comparing(Cell::name));
        state.heap.forEach((cell, value) -> {
            if (cell.isShared() && !cell.initial().sort().equals(Sort.HISTORY)) {
                written.put(cell, value);
            }
        });
        return written;
    }

    /** A list can be a view of an array, and the project's own collections are views of the fields around them. */
    private Map<Cell, Term> backing(Map<Cell, Term> written) {
        Map<Cell, Term> backing = new LinkedHashMap<>(written);
        backing.keySet().removeIf(cell -> !cell.name().endsWith("[]") && !world.backing.contains(cell));
        return backing;
    }

    private Term after(Term history, Map<Cell, Term> written, Function<Cell, @Nullable Term> unwritten) {
        Term result = history;
        for (Map.Entry<Cell, Term> write : written.entrySet()) {
            Term before = result;
            Term untouched = Objects.requireNonNull(unwritten.apply(write.getKey()));
            UnaryOperator<Term> recorded =
                    value -> terms.apply("write " + write.getKey().name(), Sort.HISTORY, List.of(before, value));
            Term value = write.getValue();
            // A table cannot be copied back from an earlier time, so one that no store made is the present one.
            result = value.sort().isTable()
                    ? terms.mapLeaves(
                            value,
                            leaf -> leaf.is(Op.APPLY)
                                            || leaf.equals(write.getKey().initial())
                                    ? before
                                    : recorded.apply(leaf))
                    : terms.ite(terms.eq(value, untouched), before, recorded.apply(value));
        }
        return result;
    }
}
