package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.internal.guide.ArgumentsToTape.Instance;
import dev.gainsay.internal.proof.Limit;
import dev.gainsay.prove.internal.solve.FormulaDecider;
import dev.gainsay.prove.internal.solve.Satisfiability;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The receiver and arguments of a run, and the way from a solver's model back to values. */
public final class SymbolicInputs {
    private static final int MAX_LENGTH = 16;
    private static final int MAX_DEPTH = 3;

    private interface Reader {
        @Nullable
        Object read(Satisfiability answer);
    }

    final List<Term> values = new ArrayList<>();

    private final Machine machine;
    private final SharedRunState world;
    private final Terms terms;
    private final MethodBody entry;
    private final List<Reader> readers = new ArrayList<>();
    private final List<Term> asked = new ArrayList<>();
    private final List<Term> modest = new ArrayList<>();

    SymbolicInputs(Machine machine, MethodBody entry) {
        this.machine = machine;
        this.entry = entry;
        world = machine.world;
        terms = world.terms;
        int first = entry.is(Opcodes.ACC_STATIC) ? 0 : 1;
        if (first == 1) {
            Type own = Type.getObjectType(entry.owner());
            values.add(
                    entry.isConstructor()
                            ? world.make(entry.owner())
                            : machine.classes.seenAs(world.input("this", own), own));
        }
        if (entry.isConstructor()
                && machine.goal.compares()
                && !machine.code.descendants(entry.owner()).isEmpty()) {
            machine.extensible = values.get(0);
        }
        List<GenericType> generic = GenericType.ofMethod(entry.node());
        for (Type type : Type.getArgumentTypes(entry.node().desc)) {
            int index = values.size() - first;
            values.add(machine.classes.seenAs(
                    world.typed(world.input("argument " + index, type), type, generic.get(index)), type));
        }
    }

    /** What is true of every call. */
    Term scope(State start, Map<Integer, Limit> limits) {
        List<Term> facts = new ArrayList<>();
        int first = entry.is(Opcodes.ACC_STATIC) ? 0 : 1;
        for (int i = 0; i < values.size(); i++) {
            Limit limit = i < first ? Limit.NOT_NULL : limits.get(i - first);
            Type type = entry.inputs().get(i);
            if (limit != null) {
                facts.add(within(values.get(i), type, limit));
            }
            if (!machine.goal.compares()
                    && type.getSort() == Type.OBJECT
                    && !SharedRunState.isNew(values.get(i))
                    && !machine.tactic.inductive().test(entry.key())) {
                facts.add(constructed(
                        start, values.get(i), type.getInternalName(), limit == null ? Map.of() : limit.parts()));
            }
        }
        return terms.all(facts);
    }

    private Term within(Term value, Type type, Limit limit) {
        Term present = value.sort().equals(Sort.REF) ? terms.not(machine.arithmetic.isNull(value)) : terms.of(true);
        Term size = type.getSort() == Type.ARRAY ? machine.heap.length(value) : value;
        Type boxed = type.getSort() == Type.OBJECT ? Library.unboxed(type.getInternalName()) : null;
        if (type.equals(Texts.STRING)) {
            size = world.texts.length(world.texts.text(value));
        } else if (boxed != null) {
            size = machine.library.unbox(type.getInternalName(), boxed, value);
        }
        Sort sort = size.sort();
        if (type.getSort() == Type.ARRAY && limit.parts().containsKey(0)) {
            machine.heap.limitElements(value, limit.parts().get(0));
        } else if (sort.isFloating() && !Double.isNaN(limit.low())) {
            return terms.all(List.of(
                    present,
                    terms.not(terms.isNaN(size)),
                    terms.not(terms.binary(Op.FLOAT_LT, size, terms.floating(sort, limit.low()))),
                    terms.not(terms.binary(Op.FLOAT_LT, terms.floating(sort, limit.high()), size))));
        }
        return !sort.isIntegral()
                ? present
                : terms.all(List.of(
                        present,
                        terms.le(terms.constant(sort, Math.max(limit.min(), sort.min())), size),
                        terms.le(size, terms.constant(sort, Math.min(limit.max(), sort.max())))));
    }

    /** A record of primitives holds what its constructor made of some arguments that it did not refuse. */
    private Term constructed(State start, Term object, String type, Map<Integer, Limit> limits) {
        List<Code.Field> fields = machine.code.is(type, Opcodes.ACC_RECORD) ? machine.code.fields(type) : List.of();
        if (fields.isEmpty() || fields.stream().anyMatch(field -> field.type().getSort() >= Type.ARRAY)) {
            return terms.of(true);
        }
        Term made = world.make(type);
        List<Term> arguments = new ArrayList<>(List.of(made));
        fields.forEach(field -> arguments.add(world.input(object.name() + "." + field.node().name, field.type())));
        String descriptor = Type.getMethodDescriptor(
                Type.VOID_TYPE, fields.stream().map(Code.Field::type).toArray(Type[]::new));
        Set<String> consulted = Set.copyOf(world.consulted);
        world.consulted.clear();
        Machine.Aside built =
                machine.aside(machine.code.method(type, "<init>", descriptor), Tactic.unrolling(0, 64), arguments);
        boolean timeless = world.consulted.isEmpty();
        world.consulted.addAll(consulted);
        Term holds = terms.and(
                built.state().guard(),
                terms.all(limits.entrySet().stream()
                        .map(part -> within(
                                arguments.get(part.getKey() + 1),
                                fields.get(part.getKey()).type(),
                                part.getValue()))
                        .toList()));
        for (Code.Field field : fields) {
            Function<Term, Cell> cells = leaf -> machine.heap.cell(field, leaf);
            holds = terms.and(
                    holds,
                    terms.eq(machine.heap.read(start, object, cells), machine.heap.read(built.state(), made, cells)));
        }
        return built.whole() && timeless ? terms.or(terms.isZero(object), holds) : terms.of(true);
    }

    /** The terms whose values a model has to give. */
    public List<Term> asked() {
        for (int i = readers.size(); i < values.size(); i++) {
            readers.add(
                    SharedRunState.isNew(values.get(i))
                            ? answer -> null
                            : reader(values.get(i), entry.inputs().get(i), 0));
        }
        return asked;
    }

    /** Whether the arrays and strings of a model are short enough to be written out. */
    public boolean isModest(Satisfiability answer) {
        return modest.stream().allMatch(condition -> answer.value(condition) == 1);
    }

    /** Modest arguments that meet a condition, if the solver finds some. */
    public List<List<@Nullable Object>> meeting(Term condition, FormulaDecider judge) {
        List<Term> wanted = asked();
        Satisfiability answer = judge.left().isZero()
                ? Satisfiability.UNKNOWN
                : judge.decide(terms.and(condition, terms.all(modest)), wanted);
        return answer.hasModel() ? List.of(read(answer)) : List.of();
    }

    /** The arguments, after the receiver if there is one: boxes, strings, lists for arrays, instances, and nulls. */
    public List<@Nullable Object> read(Satisfiability answer) {
        return read(readers.subList(entry.isConstructor() ? 1 : 0, readers.size()), answer);
    }

    private static List<@Nullable Object> read(List<Reader> readers, Satisfiability answer) {
        List<@Nullable Object> values = new ArrayList<>();
        readers.forEach(reader -> values.add(reader.read(answer)));
        return values;
    }

    private Reader reader(Term term, Type type, int depth) {
        asked.add(term);
        if (type.getSort() < Type.ARRAY) {
            return answer -> primitive(type, answer.value(term));
        }
        Reader contents = depth < MAX_DEPTH && asked.size() < 400 ? contents(term, type, depth + 1) : answer -> null;
        return answer -> answer.value(term) == 0 ? null : contents.read(answer);
    }

    private Reader contents(Term object, Type type, int depth) {
        State start = new State(world.root, Map.of());
        String name = type.getInternalName();
        Type boxed = Library.unboxed(name);
        if (type.getSort() == Type.ARRAY) {
            Type element = Heap.component(name);
            return sequence(
                    machine.heap.length(object),
                    element,
                    depth,
                    i -> machine.heap.element(start, object, Heap.kind(element), terms.of(i)));
        } else if (type.equals(Texts.STRING)) {
            Term text = world.texts.text(object);
            Reader characters = sequence(
                    world.texts.length(text), Type.CHAR_TYPE, depth, i -> world.texts.charAt(text, terms.of(i)));
            return answer -> ((List<?>) Objects.requireNonNull(characters.read(answer)))
                    .stream().map(String::valueOf).collect(Collectors.joining());
        } else if (boxed != null) {
            return reader(machine.library.unbox(name, boxed, object), boxed, depth);
        } else if (machine.code.is(name, Opcodes.ACC_ENUM)) {
            Map<Term, String> constants = machine.classes.constants(name);
            return answer -> {
                String constant = constants.get(terms.constant(Sort.REF, answer.value(object)));
                return constant == null
                        ? null
                        : new Instance(Code.display(name), Arrays.asList(new Object[] {constant}));
            };
        }
        List<Reader> fields = machine.code.find(name) == null || machine.code.isJdk(name)
                ? List.of()
                : machine.code.fields(name).stream()
                        .map(field -> reader(
                                machine.heap.read(start, object, leaf -> machine.heap.cell(field, leaf)),
                                field.type(),
                                depth))
                        .toList();
        return answer -> new Instance(Code.display(name), read(fields, answer));
    }

    private Reader sequence(Term length, Type element, int depth, IntFunction<Term> at) {
        int most = depth == 1 && element.getSort() < Type.ARRAY ? MAX_LENGTH : 4;
        Term fits = terms.le(length, terms.of(most));
        asked.addAll(List.of(length, fits));
        modest.add(fits);
        List<Reader> elements = IntStream.range(0, most)
                .mapToObj(i -> reader(at.apply(i), element, depth))
                .toList();
        return answer -> read(elements.subList(0, (int) Math.min(most, answer.value(length))), answer);
    }

    private static Object primitive(Type type, long bits) {
        return switch (type.getSort()) {
            case Type.BOOLEAN -> bits != 0;
            case Type.BYTE -> (byte) bits;
            case Type.CHAR -> (char) bits;
            case Type.SHORT -> (short) bits;
            case Type.INT -> (int) bits;
            case Type.FLOAT -> Float.intBitsToFloat((int) bits);
            case Type.DOUBLE -> Double.longBitsToDouble(bits);
            default -> bits;
        };
    }
}
