package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What one version says of the classes of objects. */
final class Classes {
    private final Machine machine;
    private final SharedRunState world;
    private final Terms terms;
    private final Code code;

    Classes(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
        code = machine.code;
    }

    /** The class of an object, if only one is possible. */
    @Nullable
    String exact(Term leaf) {
        String type = world.typeOf(leaf);
        if (leaf.equals(machine.extensible)) {
            return null;
        } else if (SharedRunState.isNew(leaf) || code.isExact(Type.getObjectType(type))) {
            return type;
        }
        return leaf.isConstant() && code.is(type, Opcodes.ACC_ENUM)
                ? machine.statics.classOfConstant(type, leaf)
                : null;
    }

    /** Whether a new object stands for one of a class that only the JDK knows. */
    private boolean isHidden(Term leaf) {
        Lambdas.Lambda lambda = machine.lambdas.get(leaf);
        return Models.isModel(world.typeOf(leaf)) || (lambda != null && Models.isModel(lambda.target().owner));
    }

    /** As {@code getClass}. */
    Term classObject(Term object) {
        return machine.heap.overObjects(object, leaf -> {
            String exact = exact(leaf);
            if (machine.lambdas.has(leaf) || isHidden(leaf) || (exact != null && machine.isLocal(exact))) {
                throw new Unmodelled("asks for a class that has no name of its own");
            }
            return exact != null
                    ? machine.constant(Type.getObjectType(exact))
                    : world.present("class", Type.getObjectType("java/lang/Class"), List.of(world.classOf(leaf)));
        });
    }

    Term classOf(Term object) {
        return machine.heap.overObjects(object, leaf -> {
            String exact = exact(leaf);
            return exact == null ? world.classOf(leaf) : terms.of(world.id(exact));
        });
    }

    /** As {@code instanceof}. */
    Term isA(Term reference, String type) {
        return terms.mapLeaves(
                reference,
                leaf -> leaf.isConstant(0)
                        ? terms.of(false)
                        : terms.and(terms.not(terms.isZero(leaf)), objectIsA(leaf, type)));
    }

    private Term objectIsA(Term leaf, String type) {
        String known = world.typeOf(leaf);
        if (code.isSubtype(known, type) || code.isSubtype(Models.face(known), type)) {
            return terms.of(true);
        } else if (Models.isModel(type)) {
            String model = SharedRunState.isNew(leaf) ? Models.of(known) : null;
            return terms.of(model != null && code.isSubtype(model, type));
        } else if (isHidden(leaf) && code.isJdk(type) && !code.is(type, Opcodes.ACC_FINAL)) {
            throw new Unmodelled("tests the class of an object that the JDK made");
        }
        String exact = exact(leaf);
        if (exact != null) {
            return terms.of(code.isSubtype(exact, type));
        }
        List<String> cases = code.cases(known).isEmpty()
                ? code.cases(type)
                : code.cases(known).stream()
                        .filter(each -> code.isSubtype(each, type))
                        .toList();
        if (!cases.isEmpty() || !code.cases(known).isEmpty()) {
            return world.isOneOf(world.classOf(leaf), cases);
        }
        world.tested.add(type);
        return terms.apply("is " + Code.display(type), Sort.BOOL, List.of(world.classOf(leaf)));
    }

    /** A reference of a given static type. If that is an enum, it becomes a choice among the constants. */
    Term seenAs(Term reference, Type type) {
        if (type.getSort() != Type.OBJECT || !code.is(type.getInternalName(), Opcodes.ACC_ENUM)) {
            return reference;
        }
        List<Term> constants =
                constants(type.getInternalName()).keySet().stream().toList();
        return constants.isEmpty()
                ? reference
                : terms.mapLeaves(reference, leaf -> {
                    Term choice = world.nothing();
                    for (Term constant : constants) {
                        choice = terms.ite(terms.eq(leaf, constant), constant, choice);
                    }
                    return leaf.isConstant() ? leaf : choice;
                });
    }

    /** An enum's constants with their names. */
    Map<Term, String> constants(String type) {
        Map<Term, String> constants = new LinkedHashMap<>();
        code.get(type).fields.stream()
                .filter(field -> (field.access & Opcodes.ACC_ENUM) != 0)
                .forEach(field -> constants.put(world.named(type, field.name), field.name));
        return constants;
    }
}
