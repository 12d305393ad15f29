package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.AssertPatterns;
import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Confinement;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * Static fields and enum constants. A class's initialiser is executed here, apart from the call, and what it leaves that
 * can never change counts as constant. Every other static field holds an unknown value.
 */
final class Statics {
    private static final Tactic CONCRETE = Tactic.unrolling(0, 2048);

    /** The classes whose initialisers left something that was not modelled. */
    final Set<String> opaque = new TreeSet<>();

    private final Machine machine;
    private final SharedRunState world;
    private final Code code;
    private final Set<String> touched = new HashSet<>();
    private final Deque<String> running = new ArrayDeque<>();
    private final Map<String, Term> constants = new HashMap<>();

    /** By class, its supertypes and the classes that its initialiser was seen to use. */
    private final Map<String, Set<String>> used = new HashMap<>();

    private final Map<Term, Term> originals = new HashMap<>();
    private final Map<Cell, Term> frozen = new HashMap<>();

    private int meddlings;

    Statics(Machine machine) {
        this.machine = machine;
        world = machine.world;
        code = machine.code;
    }

    /** Initialises a class, as its first use does. */
    void touch(String name) {
        if (isInitialising()) {
            used.computeIfAbsent(running.element(), any -> new HashSet<>()).add(name);
        }
        if (running.contains(name) && !name.equals(running.peek())) {
            throw new Unmodelled("initialises " + Code.display(name) + " in a cycle");
        } else if (name.startsWith("[")
                || (code.isJdk(name) && !code.is(name, Opcodes.ACC_ENUM))
                || !touched.add(name)) {
            return;
        }
        try {
            initialise(name);
        } catch (Unmodelled e) {
            touched.remove(name);
            throw e;
        }
    }

    private void initialise(String name) {
        used.computeIfAbsent(name, any -> new HashSet<>()).addAll(code.ancestors(name));
        code.ancestors(name).stream()
                .filter(parent -> !running.contains(parent))
                .forEach(this::touch);
        MethodBody initialiser = code.declared(code.get(name), "<clinit>", "()V");
        if (initialiser != null) {
            running.push(name);
            int meddled = meddlings;
            try {
                freeze(name, machine.aside(initialiser, CONCRETE, List.of()));
            } finally {
                running.pop();
            }
            if (meddlings > meddled
                    || Stream.of(initialiser.node().instructions.toArray())
                            .anyMatch(instruction -> instruction.getOpcode() == Opcodes.PUTSTATIC
                                    && !((FieldInsnNode) instruction).owner.equals(name))) {
                throw new Unmodelled(
                        "initialises " + Code.display(name) + ", whose initialiser uses a variable of another class");
            }
        }
    }

    boolean isInitialising() {
        return !running.isEmpty();
    }

    private void freeze(String name, Machine.Aside outcome) {
        State end = outcome.state();
        boolean whole = outcome.whole()
                && end.guard().isTrue()
                && end.heap.keySet().stream()
                        .allMatch(cell -> !cell.isShared() || cell.name().contains(" " + name + "."));
        List<Code.Field> finals = code.get(name).fields.stream()
                .map(field -> new Code.Field(name, field))
                .filter(field ->
                        field.is(Opcodes.ACC_STATIC) && field.is(Opcodes.ACC_FINAL) && end.heap.containsKey(own(field)))
                .toList();
        Map<Term, Term> renamed = new HashMap<>();
        for (Code.Field field : finals) {
            if (field.is(Opcodes.ACC_ENUM) && SharedRunState.isNew(end.get(own(field)))) {
                renamed.put(end.get(own(field)), world.named(name, field.node().name));
            }
        }
        renamed.forEach((made, constant) -> originals.put(constant, made));
        UnaryOperator<Term> rename = value -> renamed.getOrDefault(value, value);
        end.heap.forEach((cell, value) -> frozen.put(cell, rename.apply(value)));

        for (Code.Field field : finals) {
            Term value = rename.apply(end.get(own(field)));
            if (isPlain(value) || (whole && freezeTable(field, value, end, rename))) {
                constants.put(field.key(), value);
            }
        }
        if (!whole && !code.isJdk(name)) {
            opaque.add(name);
            world.assumptions.add(Assumption.INITIALISERS);
        }
    }

    private static boolean isPlain(Term value) {
        return value.isConstant() && !(value.sort().equals(Sort.REF) && SharedRunState.isNew(value));
    }

    private boolean freezeTable(Code.Field field, Term array, State end, UnaryOperator<Term> rename) {
        if (!array.sort().equals(Sort.REF)
                || !SharedRunState.isNew(array)
                || !world.typeOf(array).startsWith("[")
                || !world.made(array).length().isConstant()
                || world.made(array).length().bits() > CONCRETE.counted()
                || end.heap.values().stream()
                                .filter(value -> value.parts().contains(array) && Heap.holdsNew(value))
                                .count()
                        > 1
                || !Confinement.holds(code, field)) {
            return false;
        }
        Type kind = Heap.kind(Heap.component(world.typeOf(array)));
        Term row = world.terms.zero(Sort.of(kind).table());
        for (int i = 0; i < world.made(array).length().bits(); i++) {
            Term element = rename.apply(machine.heap.element(end, array, kind, world.terms.of(i)));
            if (!isPlain(element)) {
                return false;
            }
            row = world.terms.store(row, world.terms.of(i), element);
        }
        machine.heap.fix(array, row);
        return true;
    }

    private Cell own(Code.Field field) {
        return new Cell(field.key(), 0, world.terms.zero(Sort.of(field.type())));
    }

    private Cell cell(Code.Field field) {
        if (field.owner().equals(running.peek())) {
            return own(field);
        } else if (isInitialising() || (code.isJdk(field.owner()) && !field.is(Opcodes.ACC_FINAL))) {
            throw new Unmodelled("uses the static field " + Code.display(field.owner()) + "#" + field.node().name);
        }
        Term initial =
                world.typed(world.input(field.key(), field.type()), field.type(), GenericType.ofField(field.node()));
        if (code.isJdk(field.owner())
                && ImmutableValues.isValue(field.owner())
                && initial.sort().equals(Sort.REF)
                && field.is(Opcodes.ACC_PUBLIC)) {
            initial.within(1, Integer.MAX_VALUE);
        }
        return machine.heap.shared(field, initial);
    }

    Term read(State state, Code.Field field) {
        if (field.node().name.equals(AssertPatterns.SWITCH)) {
            return world.terms.of(!machine.goal.asserts() || code.isJdk(field.owner()) ? 1 : 0);
        }
        if (field.is(Opcodes.ACC_ENUM) && code.isJdk(field.owner())) {
            return world.named(field.owner(), field.node().name);
        }
        touch(field.owner());
        if (field.node().value != null && field.is(Opcodes.ACC_FINAL)) {
            return machine.constant(field.node().value);
        }
        Term constant = constants.get(field.key());
        if (constant != null) {
            if (isInitialising() && mayBeUnfinished(field.owner())) {
                throw new Unmodelled("initialises " + Code.display(field.owner()) + " in what may be a cycle");
            }
            world.initialised.add(field.owner());
            return constant;
        }
        if (isInitialising() && !field.is(Opcodes.ACC_FINAL) && !field.owner().equals(running.peek())) {
            meddlings++;
        }
        Term value = state.get(cell(field));
        if (isInitialising()) {
            return value;
        }
        if (!code.isJdk(field.owner())) {
            world.consulted.add(field.owner());
            world.assumptions.add(Assumption.ONE_THREAD);
        }
        return machine.classes.seenAs(value, field.type());
    }

    /**
     * Whether initialising a class may start an initialiser that is now running. A program that used that class first
     * would get here before its fields are set.
     */
    private boolean mayBeUnfinished(String name) {
        Set<String> seen = new HashSet<>(Set.of(name));
        Deque<String> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            for (String next : used.getOrDefault(open.remove(), Set.of())) {
                if (seen.add(next)) {
                    open.add(next);
                }
            }
        }
        seen.remove(name);
        return seen.stream().anyMatch(other -> running.contains(other) || opaque.contains(other));
    }

    void write(State state, Code.Field field, Term value) {
        meddlings += isInitialising() && !field.owner().equals(running.peek()) ? 1 : 0;
        touch(field.owner());
        state.heap.put(cell(field), value);
        if (!isInitialising()) {
            world.exposed.add(field.owner());
            world.assumptions.add(Assumption.ONE_THREAD);
        } else if (state.guard().isTrue()) {
            machine.certain = state.copy(state.trail);
        }
    }

    private Term original(String type, Term constant) {
        touch(type);
        Term original = originals.get(constant);
        if (original == null) {
            throw new Unmodelled("uses a constant of " + Code.display(type) + ", whose initialiser is not modelled");
        }
        world.initialised.add(type);
        return original;
    }

    String classOfConstant(String type, Term constant) {
        return world.typeOf(original(type, constant));
    }

    /** A final field of an enum constant, if its value is plain. */
    @Nullable
    Term fieldOfConstant(Term constant, Code.Field field) {
        Cell cell = machine.heap.cell(field, original(world.typeOf(constant), constant));
        Term value = frozen.getOrDefault(cell, cell.initial());
        return field.is(Opcodes.ACC_FINAL) && isPlain(value) ? value : null;
    }
}
