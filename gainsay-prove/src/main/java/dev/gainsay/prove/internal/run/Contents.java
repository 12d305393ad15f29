package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.objectweb.asm.Opcodes;

/**
 * All that a new object consists of, for when it is left to code outside the run.
 *
 * @param kind the same for two objects only if they are alike whenever their parts are
 */
record Contents(String kind, List<Part> parts) {
    /** How a part can show. */
    enum Shows {
        ALWAYS,
        IN_MESSAGES,
        IN_HASH_ORDER
    }

    record Part(Term value, Shows shows) {
        Part(Term value) {
            this(value, Shows.ALWAYS);
        }
    }

    /** Reads an object, and notes the code that comes with it for the proof to look at. */
    static Contents of(Machine machine, State state, Term leaf) {
        String type = machine.world.typeOf(leaf);
        if (machine.lambdas.has(leaf)) {
            return machine.lambdas.contents(leaf);
        } else if (type.startsWith("[")) {
            Term row = machine.heap.row(state, leaf, Heap.kind(Heap.component(type)));
            return new Contents(type, List.of(new Part(machine.heap.length(leaf)), new Part(row)));
        } else if (type.equals(Strings.BUILDER)) {
            return new Contents(type, List.of(new Part(machine.strings.built(state, leaf))));
        } else if (type.equals(Models.SLOTS)) {
            return new Contents(type, List.of(new Part(state.get(machine.intrinsics.slots(leaf)))));
        } else if (type.equals(Models.LIST_WALK)) {
            throw new Unmodelled("hands over or changes the iterator of a new list");
        }
        return ofFields(machine, state, leaf, type);
    }

    private static Contents ofFields(Machine machine, State state, Term leaf, String type) {
        Code code = machine.code;
        List<Part> parts = new ArrayList<>();
        boolean thrown = code.isSubtype(type, Throwables.THROWABLE);
        if (thrown) {
            parts.add(new Part(state.get(Throwables.cause(machine.world.terms, leaf))));
            parts.add(new Part(state.get(Throwables.suppressed(machine.world.terms, leaf))));
            parts.add(new Part(state.get(Throwables.message(machine.world.terms, leaf)), Shows.IN_MESSAGES));
        }
        boolean local = machine.isLocal(type);
        if (local) {
            machine.unseen.add(new Unseen.Members(type));
        } else if (!code.isJdk(type)) {
            machine.world.exposed.add(type);
        }
        String model = Models.of(type);
        // A local class may be there only to name a type, in the arguments of its superclass.
        StringBuilder kind =
                new StringBuilder(local ? machine.abstraction.nameOf(type) + code.get(type).signature : type);
        code.fields(model == null ? type : model).stream()
                .filter(field ->
                        model == null ? !(thrown && code.isJdk(field.owner())) : !field.is(Opcodes.ACC_TRANSIENT))
                .sorted(Comparator.comparing(field -> field.node().name))
                .forEach(field -> {
                    String name = field.node().name;
                    kind.append(' ').append(field.owner().equals(type) ? name + field.node().desc : field.key());
                    parts.add(new Part(
                            state.get(machine.heap.cell(field, leaf)),
                            model != null && name.equals("layout") ? Shows.IN_HASH_ORDER : Shows.ALWAYS));
                });
        return new Contents(kind.toString(), parts);
    }
}
