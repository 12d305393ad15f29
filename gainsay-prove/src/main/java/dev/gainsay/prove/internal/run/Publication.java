package dev.gainsay.prove.internal.run;

import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;

/**
 * Turns new objects into ones like those from before the call, because other code is about to see them. Each gets a
 * name from the history, which also records what it held. Its own cells are never read again: a cell of its own
 * forwards to that name.
 */
final class Publication {
    private final Machine machine;
    private final SharedRunState world;
    private final Terms terms;
    private final State state;
    private final Set<String> handed;

    /** The objects whose contents are being published, which may lead back to them. */
    private final Set<Term> open = new HashSet<>();

    private Term history;

    Publication(Machine machine, State state, Set<String> handed) {
        this.machine = machine;
        this.state = state;
        this.handed = handed;
        world = machine.world;
        terms = world.terms;
        history = state.get(world.history);
    }

    Term history() {
        return history;
    }

    /** A value or a table, with each new object in it published. */
    Term of(Term value) {
        return publish(value, terms.of(true));
    }

    private Term publish(Term value, Term when) {
        if (!value.sort().scalar().equals(Sort.REF)) {
            return value;
        }
        Map<Term, Term> published = new HashMap<>();
        for (Term leaf : value.leaves()) {
            Term here = SharedRunState.isNew(leaf) || leaf.is(Op.STORE)
                    ? terms.and(when, terms.mapLeaves(value, each -> terms.of(each.equals(leaf))))
                    : when;
            if (leaf.is(Op.STORE)) {
                published.put(leaf, terms.store(publish(leaf.arg(0), here), leaf.arg(1), publish(leaf.arg(2), here)));
            } else if (SharedRunState.isNew(leaf)) {
                published.put(leaf, object(leaf, here));
            } else {
                note(leaf);
            }
        }
        return terms.mapLeaves(value, leaf -> published.getOrDefault(leaf, leaf));
    }

    private void note(Term leaf) {
        if (ImmutableValues.isMade(leaf)) {
            world.assumptions.add(Assumption.VALUES);
        }
        // Code that is given a class can make its instances, and list an enum's constants.
        String literal = world.classLiterals.get(leaf);
        if (literal != null && !literal.startsWith("[")) {
            world.consulted.add(literal);
            world.exposed.add(literal);
        }
        if (!open.isEmpty() && !leaf.is(Op.FILLED) && !leaf.isConstant(0)) {
            handed.add(world.typeOf(leaf));
        }
    }

    private Term object(Term leaf, Term when) {
        Cell forward = machine.heap.forward(leaf);
        Term earlier = state.get(forward);
        Term first = machine.arithmetic.isNull(earlier);
        if (first.isFalse() || !open.add(leaf)) {
            return earlier;
        }
        Term now = terms.and(when, first);
        Contents contents = Contents.of(machine, state, leaf);
        String type = machine.visibleType(leaf);
        Term name = world.present("new " + contents.kind(), Type.getObjectType(type), List.of(history));
        world.names.add(name);
        state.heap.put(forward, terms.ite(now, name, earlier));
        record(now, "made " + contents.kind(), List.of());
        List<Term> held = contents.parts().stream()
                .map(part -> publish(part.value(), now))
                .toList();
        record(now, "filled " + contents.kind(), held);
        open.remove(leaf);
        if (machine.code.isSubtype(type, Throwables.THROWABLE)) {
            world.assumptions.add(Assumption.MESSAGES);
        }
        // What a container holds is noted with its parts.
        if (!machine.lambdas.has(leaf) && !type.startsWith("[") && Models.of(world.typeOf(leaf)) == null) {
            handed.add(type);
        }
        machine.published.add(leaf);
        return terms.ite(first, name, earlier);
    }

    private void record(Term when, String event, List<Term> values) {
        List<Term> arguments = new ArrayList<>(values);
        arguments.add(history);
        history = terms.ite(when, terms.apply(event, Sort.HISTORY, arguments), history);
    }
}
