package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.internal.proof.Limit;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Reads and writes fields and array elements.
 *
 * <p>A reference is a tree of conditionals. A leaf is null, a new object, which has cells of its own, or an object from
 * before the call, which is a key into tables that all such objects share and so may alias any other.
 */
final class Heap {
    static final String PUBLISHED = "published";

    private static final Type OBJECT = Type.getObjectType(Code.OBJECT);

    private final SharedRunState world;
    private final Terms terms;
    private final Map<Term, Limit> elementLimits = new HashMap<>();
    private final Map<Term, Term> constantRows = new HashMap<>();

    /** References that {@link #resolve} gave, each with where its new objects then forwarded to. */
    private final Set<List<Term>> resolved = new HashSet<>();

    private final Machine machine;
    private boolean forwards;

    Heap(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
    }

    /** Booleans and bytes are one kind of array to the JVM, and so are all references. */
    static Type kind(Type element) {
        return element.getSort() >= Type.ARRAY ? OBJECT : element.getSort() == Type.BOOLEAN ? Type.BYTE_TYPE : element;
    }

    static Type component(String array) {
        return Type.getType(array.substring(1));
    }

    Cell cell(Code.Field field, Term leaf) {
        Sort sort = Sort.of(field.type());
        if (SharedRunState.isNew(leaf)) {
            return new Cell(field.key(), (int) leaf.bits(), terms.zero(sort));
        }
        return shared(field, terms.symbol(field.key(), sort.table()));
    }

    /** The cell of a static field, or the table of another. */
    Cell shared(Code.Field field, Term initial) {
        GenericType generic = GenericType.ofField(field.node());
        terms.describe(field.key(), value -> {
            if (!value.sort().isTable()) {
                world.typed(value, field.type(), generic);
            }
        });
        Cell cell = new Cell(field.key(), 0, initial, field.is(Opcodes.ACC_FINAL) ? null : world);
        if (Stream.of(field.owner(), Nests.top(field.owner()))
                .flatMap(type -> Stream.ofNullable(machine.code.find(type)))
                .flatMap(type -> Stream.concat(
                        Stream.of(type.name),
                        type.innerClasses.stream()
                                .map(inner -> inner.name)
                                .filter(name -> name.startsWith(type.name + "$"))))
                .filter(type -> machine.code.find(type) != null)
                .anyMatch(type -> machine.code.isSubtype(type, "java/util/Collection")
                        || machine.code.isSubtype(type, "java/util/Map")
                        || machine.code.isSubtype(type, "java/util/Map$Entry"))) {
            world.backing.add(cell);
        }
        return cell;
    }

    /** Null while a new object is the run's own, and afterwards the name under which other code knows it. */
    Cell forward(Term leaf) {
        forwards = true;
        return new Cell(PUBLISHED, (int) leaf.bits(), world.nothing());
    }

    void forward(State state, Term leaf, Term name) {
        state.heap.put(forward(leaf), name);
    }

    /** A reference with the published objects in it under their present names. Any other value stays as it is. */
    Term resolve(State state, Term value) {
        if (!forwards
                || !value.sort().equals(Sort.REF)
                || !holdsNew(value)
                || resolved.contains(withNames(state, value))) {
            return value;
        }
        Term result = terms.mapLeaves(
                value,
                leaf -> SharedRunState.isNew(leaf)
                        ? terms.mapLeaves(state.get(forward(leaf)), name -> terms.ite(terms.isZero(name), leaf, name))
                        : leaf);
        resolved.add(withNames(state, result));
        return result;
    }

    private List<Term> withNames(State state, Term value) {
        return Stream.concat(
                        Stream.of(value),
                        value.leaves().stream().filter(SharedRunState::isNew).map(leaf -> state.get(forward(leaf))))
                .toList();
    }

    /** A model's fields mean nothing once its object is published, so the runs in which it is end here. */
    Term unpublished(Frame frame, State state, Term object) {
        State published = frame.split(state, terms.mapLeaves(object, leaf -> terms.of(!SharedRunState.isNew(leaf))));
        if (!published.isDead()) {
            machine.gap(frame, published.guard(), new Unmodelled("hands over a collection while it is at work on it"));
        }
        return terms.mapLeaves(object, leaf -> SharedRunState.isNew(leaf) ? leaf : world.nothing());
    }

    Cell cell(Type kind, Term leaf) {
        Sort row = Sort.of(kind).table();
        String name = kind.getClassName() + "[]";
        if (SharedRunState.isNew(leaf)) {
            return new Cell(name, (int) leaf.bits(), constantRows.getOrDefault(leaf, terms.zero(row)));
        }
        terms.describe(name, value -> {
            if (!value.sort().isTable()) {
                String array = world.typeOf(value.arg(0).arg(1));
                world.typed(
                        value, array.startsWith("[") && kind(component(array)).equals(kind) ? component(array) : kind);
                Limit limit = elementLimits.get(value.arg(0).arg(1));
                if (limit != null
                        && !value.sort().isFloating()
                        && kind(component(array)).equals(kind)) {
                    value.within(
                            value.sort().isIntegral() ? limit.min() : 1,
                            value.sort().isIntegral() ? limit.max() : Integer.MAX_VALUE);
                }
            }
        });
        return new Cell(name, 0, terms.symbol(name, row.table()), world);
    }

    /** Says that an array from before the call holds no null, or only integers within bounds. */
    void limitElements(Term array, Limit limit) {
        elementLimits.put(array, limit);
    }

    /** Gives an array that nothing changes its elements, in every state. */
    void fix(Term array, Term row) {
        constantRows.put(array, row);
    }

    Term read(State state, Term object, Function<Term, Cell> cells) {
        return overObjects(object, leaf -> {
            Cell cell = cells.apply(leaf);
            return cell.isShared() ? terms.select(state.get(cell), leaf) : state.get(cell);
        });
    }

    /** As {@link Terms#mapLeaves}, for a reference that is known not to be null. */
    Term overObjects(Term object, UnaryOperator<Term> function) {
        Term stand = objects(object).stream().findFirst().orElse(object);
        return terms.mapLeaves(object, leaf -> function.apply(leaf.isConstant(0) ? stand : leaf));
    }

    static List<Term> objects(Term reference) {
        return reference.leaves().stream().filter(leaf -> !leaf.isConstant(0)).toList();
    }

    /** When a reference that is not null takes one of its leaves. */
    Term takes(Term object, Term leaf) {
        return overObjects(object, each -> terms.of(each.equals(leaf)));
    }

    void update(State state, Term object, Function<Term, Cell> cells, UnaryOperator<Term> change) {
        for (Term leaf : objects(object)) {
            Cell cell = cells.apply(leaf);
            Term before = state.get(cell);
            Term after = cell.isShared()
                    ? terms.store(before, leaf, change.apply(terms.select(before, leaf)))
                    : change.apply(before);
            state.heap.put(cell, terms.ite(takes(object, leaf), after, before));
        }
    }

    Term length(Term array) {
        return overObjects(
                array, leaf -> SharedRunState.isNew(leaf) ? world.made(leaf).length() : world.size("length", leaf));
    }

    Term row(State state, Term array, Type kind) {
        return read(state, array, leaf -> cell(kind, leaf));
    }

    Term element(State state, Term array, Type kind, Term index) {
        return terms.select(row(state, array, kind), index);
    }

    Term makeArray(State state, String type, Term length, Term row) {
        Term array = world.make(type, length, false);
        state.heap.put(cell(kind(component(type)), array), row);
        return array;
    }

    /** Whether a value or a table can be, or hold, an object made during the run. */
    static boolean holdsNew(Term value) {
        return value.sort().scalar().equals(Sort.REF)
                && value.leaves().stream().anyMatch(leaf -> switch (leaf.op()) {
                    case STORE -> holdsNew(leaf.arg(0)) || holdsNew(leaf.arg(2));
                    default -> SharedRunState.isNew(leaf);
                });
    }
}
