package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.model.Primitives;
import dev.gainsay.prove.internal.model.SortSteps;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** The formulas for the methods that the models are written over: {@link Primitives}, {@link Slots} and {@link SortSteps}. */
final class Intrinsics {
    private static final Set<String> OWNERS =
            Set.of(Type.getInternalName(Primitives.class), Type.getInternalName(SortSteps.class), Models.SLOTS);
    private static final String ELEMENTS = "elements of ";
    private static final List<String> CONTAINERS =
            List.of("java/util/Collection", "java/util/Map", "java/util/Map$Entry");

    private final Machine machine;
    private final SharedRunState world;
    private final Terms terms;

    Intrinsics(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
    }

    Cell slots(Term leaf) {
        return new Cell("slots", (int) leaf.bits(), terms.zero(Sort.REF.table()));
    }

    /** Runs a call if it is of one of those methods, and says whether it was. */
    boolean runs(Frame frame, State state, MethodInsnNode call, List<Term> arguments) {
        if (!OWNERS.contains(call.owner)) {
            return false;
        }
        Term result;
        if (call.owner.equals(Models.SLOTS)) {
            result = ofSlots(frame, state, call.name, arguments);
        } else if (call.owner.endsWith(SortSteps.class.getSimpleName())) {
            result = world.apply("sort " + call.name, Type.getReturnType(call.desc), arguments);
        } else {
            result = primitive(frame, state, call.name, arguments);
        }
        if (result != null) {
            state.push(result);
        }
        return true;
    }

    private @Nullable Term ofSlots(Frame frame, State state, String name, List<Term> arguments) {
        Term slots = machine.heap.unpublished(frame, state, arguments.get(0));
        if (state.isDead()) {
            return null;
        }
        Term row = machine.heap.read(state, slots, this::slots);
        Term operand = arguments.get(arguments.size() > 1 ? 1 : 0);
        Term changed = switch (name) {
            case "set" -> terms.store(row, operand, arguments.get(2));
            case "copy" -> machine.heap.read(state, machine.heap.unpublished(frame, state, operand), this::slots);
            case "fill" -> {
                machine.edits.noteCopy(frame);
                yield elements(moment(state, world.calls), operand);
            }
            case "share" ->
                Heap.holdsNew(row) ? machine.outside.share(state, List.of(row)).get(0) : row;
            case "arrange" -> terms.mapLeaves(row, table -> arranged(table, operand));
            default -> row;
        };
        if (!changed.equals(row)) {
            machine.heap.update(state, slots, this::slots, before -> changed);
        }
        return name.equals("get") ? typed(terms.select(row, operand)) : null;
    }

    private Term typed(Term reference) {
        return terms.mapLeaves(reference, leaf -> machine.classes.seenAs(leaf, Type.getObjectType(world.typeOf(leaf))));
    }

    /** The elements keep their type. */
    private Term arranged(Term table, Term sort) {
        if (Heap.holdsNew(table)) {
            throw new Unmodelled("changes a list while sorting it");
        }
        return table.is(Op.APPLY) && table.name().startsWith(ELEMENTS)
                ? terms.apply(table.name(), table.sort(), List.of(table, sort, sort))
                : row(GenericType.ANY, List.of(table, sort, sort));
    }

    private @Nullable Term primitive(Frame frame, State state, String name, List<Term> arguments) {
        Term last = arguments.isEmpty() ? world.nothing() : arguments.get(arguments.size() - 1);
        Term first = arguments.isEmpty() ? last : arguments.get(0);
        switch (name) {
            case "require" -> require(frame, state, first, last);
            case "missing" -> {
                Term thrown = world.present(
                        "thrown for an index",
                        Type.getObjectType("java/lang/IndexOutOfBoundsException"),
                        List.of(moment(state, world.calls), first, last));
                mayFail(frame, state, terms.of(true), thrown, "may read past the end of a list");
            }
            case "disturb" -> {
                Term moment =
                        terms.apply(name, Sort.INT, List.of(first, arguments.get(1), last, moment(state, world.calls)));
                mayFail(
                        frame,
                        state,
                        "thrown by a walk",
                        List.of(moment),
                        "may change a collection while going through it");
                return moment;
            }
            case "holds" -> {
                List<Term> question = List.of(moment(state, world.calls), given(first), last);
                mayFail(frame, state, "thrown for a key", question, "asks a collection that may refuse the question");
                return terms.flag(terms.apply(name, Sort.BOOL, question));
            }
            default -> {
                return query(state, name, first, last, arguments);
            }
        }
        return null;
    }

    private Term query(State state, String name, Term first, Term last, List<Term> arguments) {
        return switch (name) {
            case "number" -> terms.mapLeaves(first, this::key);
            case "classOf" -> machine.classes.classOf(first);
            case "then" -> terms.apply(name, Sort.INT, arguments);
            case "moment" -> moment(state, world.calls);
            case "edits" -> {
                world.walks = true;
                yield moment(state, machine.edits.watchedFor(first));
            }
            case "given" ->
                Heap.holdsNew(first) ? machine.outside.share(state, arguments).get(0) : first;
            case "size" -> world.size("count", first, given(last));
            case "element" -> typed(terms.select(elements(first, arguments.get(1)), last));
            case "value" -> part(name, first, 1, List.of(moment(state, world.calls), last));
            case "entryKey" -> part(name, first, 0, List.of(moment(state, world.calls)));
            case "entryValue" -> part(name, first, 1, List.of(moment(state, world.calls)));
            default -> machine.heap.overObjects(given(first), map -> view(name, map));
        };
    }

    private void require(Frame frame, State state, Term modelled, Term deed) {
        State others = frame.split(state, terms.isZero(modelled));
        if (!others.isDead()) {
            machine.gap(
                    frame, others.guard(), new Unmodelled(String.valueOf(world.texts.known(world.texts.text(deed)))));
        }
    }

    private void mayFail(Frame frame, State state, String function, List<Term> arguments, String deed) {
        Term thrown = world.apply(function, Type.getObjectType(Throwables.THROWABLE), arguments);
        mayFail(frame, state, terms.not(terms.isZero(thrown)), thrown, deed);
    }

    /** Where any exception is a fault, one that is not known is a gap. */
    private void mayFail(Frame frame, State state, Term when, Term exception, String deed) {
        State failing = frame.split(state, when);
        if (machine.mayCallUnseen()) {
            frame.raise(failing, exception);
        } else if (!failing.isDead()) {
            machine.gap(frame, failing.guard(), new Unmodelled(deed));
        }
    }

    private Term moment(State state, Cell version) {
        if (machine.isAside()) {
            throw new Unmodelled("reads a collection that is not known");
        }
        return terms.apply("moment", Sort.INT, List.of(machine.outside.version(state, version)));
    }

    /** Notes what a proof rests on once a collection is read by its contract. */
    private Term given(Term container) {
        if (Heap.holdsNew(container)) {
            throw new Unmodelled("reads a new collection as one that it was given");
        }
        world.assumptions.add(Assumption.COLLECTIONS);
        world.assumptions.add(Assumption.ONE_THREAD);
        Heap.objects(container).stream()
                .map(world::typeOf)
                .flatMap(type -> CONTAINERS.stream().anyMatch(face -> machine.code.isSubtype(type, face))
                        ? Stream.of(type)
                        : CONTAINERS.stream())
                .map(type ->
                        machine.code.isJdk(type) ? Unseen.Invocation.ofContainer(type) : Unseen.Invocation.ofCopy(type))
                .forEach(machine.unseen::add);
        return container;
    }

    private Term elements(Term moment, Term collection) {
        return machine.heap.overObjects(
                given(collection), leaf -> row(declared(leaf).argument(0, 1), List.of(moment, leaf)));
    }

    /** Only in the JDK's own types are the arguments known to be those of the elements, keys and values. */
    private GenericType declared(Term leaf) {
        GenericType type = world.genericTypeOf(leaf);
        return type.name().startsWith("java/util/") ? type : GenericType.ANY;
    }

    private Term row(GenericType element, List<Term> arguments) {
        String name = ELEMENTS + element;
        terms.describe(name, value -> {
            if (!value.sort().isTable()) {
                world.typed(value, Type.getObjectType(element.name()), element);
            }
        });
        return terms.apply(name, Sort.REF.table(), arguments);
    }

    /** The key or the value, in a map or an entry. */
    private Term part(String name, Term container, int index, List<Term> more) {
        return typed(machine.heap.overObjects(given(container), leaf -> {
            GenericType type = declared(leaf).argument(index, 2);
            List<Term> arguments = new ArrayList<>(more);
            arguments.add(leaf);
            return world.apply(name + " " + type.name(), Type.getObjectType(type.name()), type, arguments);
        }));
    }

    private Term view(String name, Term map) {
        GenericType key = declared(map).argument(0, 2);
        GenericType value = declared(map).argument(1, 2);
        GenericType view = switch (name) {
            case "keys" -> GenericType.of("java/util/Set", key);
            case "values" -> GenericType.of("java/util/Collection", value);
            default -> GenericType.of("java/util/Set", GenericType.of("java/util/Map$Entry", key, value));
        };
        return world.apply(name, Type.getObjectType(view.name()), view, List.of(map))
                .within(1, Integer.MAX_VALUE);
    }

    /** Strings, boxes and enum constants that differ have different numbers. Of other values that is not known. */
    private Term key(Term leaf) {
        String type = world.typeOf(leaf);
        Type boxed = Library.unboxed(type);
        Term content = leaf;
        if (leaf.isConstant(0)) {
            return terms.of(0);
        } else if (type.equals(Code.STRING)) {
            content = world.texts.text(leaf);
        } else if (boxed != null) {
            content = machine.library.unbox(type, boxed, leaf);
        }
        String name = "key " + type;
        if (!content.equals(leaf) || machine.code.is(type, Opcodes.ACC_ENUM)) {
            terms.describe(
                    name,
                    key -> key.knowing(terms.eq(
                            terms.apply("content of " + name, key.arg(0).sort(), List.of(key)), key.arg(0))));
        }
        return terms.ite(terms.isZero(leaf), terms.of(0), terms.apply(name, Sort.INT, List.of(content)));
    }
}
