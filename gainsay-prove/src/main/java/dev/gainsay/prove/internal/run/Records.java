package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.List;
import java.util.stream.Collectors;

/** The {@code equals}, {@code hashCode} and {@code toString} that the compiler gives a record. */
final class Records {
    private final Machine machine;
    private final SharedRunState world;
    private final Terms terms;

    Records(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
    }

    void run(Frame frame, State state, String method, List<Term> arguments) {
        String type = frame.body.owner();
        List<Code.Field> fields = machine.code.fields(type);
        List<Term> own = components(state, fields, arguments.get(0));
        if (method.equals("toString")) {
            state.push(text(frame, state, type, fields, own));
            return;
        }
        // Java does not say in which order the components are asked, so none may run code that could tell.
        List<Term> others = method.equals("equals") ? components(state, fields, arguments.get(1)) : own;
        if (!own.stream().allMatch(each -> !each.sort().equals(Sort.REF) || machine.values.isKey(each))) {
            world.consulted.add(type);
            machine.unseen.add(Unseen.Invocation.ofAnyObject());
            String name = method + fields.stream().map(Code.Field::key).toList();
            machine.outside.call(frame, state, name, frame.body, false, arguments);
        } else if (method.equals("hashCode")) {
            state.push(terms.apply(
                    "hash of " + fields.stream().map(Code.Field::type).toList(), Sort.INT, own));
        } else {
            state.push(terms.flag(equal(frame, state, machine.classes.isA(arguments.get(1), type), own, others)));
        }
    }

    private List<Term> components(State state, List<Code.Field> fields, Term record) {
        return fields.stream()
                .map(field -> machine.heap.resolve(
                        state, machine.heap.overObjects(record, leaf -> machine.interpreter.read(state, field, leaf))))
                .toList();
    }

    private Term equal(Frame frame, State state, Term sameClass, List<Term> own, List<Term> others) {
        Term equal = sameClass;
        for (int i = 0; i < own.size() && !state.isDead(); i++) {
            if (own.get(i).sort().equals(Sort.REF)) {
                state.stack.addAll(List.of(own.get(i), others.get(i)));
                machine.calls.invokeStatic(
                        frame, state, "java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
                equal = state.isDead() ? equal : terms.and(equal, terms.not(terms.isZero(state.pop())));
            } else {
                equal = terms.and(equal, terms.eq(own.get(i), others.get(i)));
            }
        }
        return equal;
    }

    private Term text(Frame frame, State state, String type, List<Code.Field> fields, List<Term> own) {
        String name = machine.code.get(type).innerClasses.stream()
                .filter(inner -> inner.name.equals(type))
                .map(inner -> inner.innerName)
                .findFirst()
                .orElse(type.substring(type.lastIndexOf('/') + 1));
        String recipe = fields.stream()
                .map(field -> field.node().name + "=\1")
                .collect(Collectors.joining(", ", name + "[", "]"));
        return machine.strings.concatenate(
                frame, state, recipe, fields.stream().map(Code.Field::type).toList(), own);
    }
}
