package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** What stands in for methods whose bytecode is native, or too involved to run. Other simple JDK classes run as they are. */
final class Library {
    static final String OPTIONAL = "java/util/Optional";

    /** By {@code owner.name(descriptor)}. */
    private static final Pattern RUN_AS_WRITTEN = Pattern.compile(
            "java/lang/(Object\\.(<init>|equals)|(Record|Number|Math|StrictMath)\\.|Enum\\.(?!valueOf|hashCode)).*"
                    + "|java/lang/(Integer|Long|Short|Byte|Character|Boolean|Float|Double)\\.(toString\\(\\).*|(?!.*(String|CharSequence);).*)"
                    + "|java/util/(Objects\\.|function/|concurrent/TimeUnit\\.|Optional\\.(?!equals|toString|stream)).*"
                    + "|java/util/Arrays\\.(fill.*|(hashCode|rangeCheck|binarySearch0?|equals)\\([^L]*)"
                    + "|java/util/Comparator\\.thenComparing(Int|Long)?\\(.*|jdk/internal/util/Preconditions\\..*");

    private static final Pattern SMOOTH =
            Pattern.compile("a?(sin|cos|tan)h?|atan2|exp|expm1|log|log10|log1p|pow|cbrt|hypot|IEEEremainder");
    private static final Pattern OF_CHARACTERS = Pattern.compile(
            "is(Digit|Letter|LetterOrDigit|Alphabetic|Whitespace|UpperCase|LowerCase)|to(Upper|Lower)Case|digit|getNumericValue");

    private static final Map<String, Type> BOXES = Map.of(
            "java/lang/Boolean",
            Type.BOOLEAN_TYPE,
            "java/lang/Byte",
            Type.BYTE_TYPE,
            "java/lang/Character",
            Type.CHAR_TYPE,
            "java/lang/Short",
            Type.SHORT_TYPE,
            "java/lang/Integer",
            Type.INT_TYPE,
            "java/lang/Long",
            Type.LONG_TYPE,
            "java/lang/Float",
            Type.FLOAT_TYPE,
            "java/lang/Double",
            Type.DOUBLE_TYPE);
    private static final String PRINTER = "java/io/PrintStream";

    private final Machine machine;
    private final SharedRunState world;
    private final Terms terms;

    Library(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
    }

    static boolean isTestKit(String owner) {
        return owner.startsWith("org/junit/jupiter/api/");
    }

    /** The primitive that a class boxes, or null. */
    static @Nullable Type unboxed(String type) {
        return BOXES.get(type);
    }

    static String box(Type primitive) {
        return BOXES.entrySet().stream()
                .filter(box -> box.getValue().equals(primitive))
                .findFirst()
                .orElseThrow()
                .getKey();
    }

    @Nullable
    Term field(Code.Field field) {
        String name = field.node().name;
        if (field.owner().equals(OPTIONAL)) {
            Term empty = world.make(OPTIONAL);
            world.withoutIdentity.add(empty);
            return empty;
        }
        if (field.owner().equals("java/lang/System")
                && field.type().getInternalName().equals(PRINTER)) {
            return world.named(PRINTER, name);
        }
        return field.owner().equals("java/lang/Boolean") && (name.equals("TRUE") || name.equals("FALSE"))
                ? world.texts.box(field.owner(), Type.BOOLEAN_TYPE, terms.of(name.equals("TRUE") ? 1 : 0))
                : null;
    }

    /** The value of a box, which is its one instance field. */
    Term unbox(String box, Type primitive, Term object) {
        return machine.arithmetic.narrow(world.texts.unbox(box, primitive, object), primitive);
    }

    /** Runs a call that is known by the type that it names, and says whether it was one. */
    boolean runsUnresolved(Frame frame, State state, MethodInsnNode call, List<Term> arguments) {
        if (call.owner.equals(PRINTER)
                && call.name.matches("print(ln)?")
                && Heap.objects(arguments.get(0)).stream().allMatch(leaf -> leaf.isConstant() && leaf.bits() > 0)) {
            print(frame, state, call, arguments);
            return true;
        } else if (machine.goal != Goal.PROPERTY) {
            return false;
        } else if (call.owner.matches("dev/gainsay/(Trial|Source)") && call.name.matches("assume|label|classify")) {
            if (call.name.equals("assume")) {
                machine.assumes = true;
                state.trail = state.trail.and(terms, terms.not(terms.isZero(arguments.get(1))));
            }
            return true;
        } else if (isTestKit(call.owner) && (call.name.startsWith("fail") || call.name.equals("assertionFailure"))) {
            machine.fail(frame, state, "");
            return true;
        }
        return false;
    }

    /** Where it counts, all that was printed is one more static variable. */
    private void print(Frame frame, State state, MethodInsnNode call, List<Term> arguments) {
        Cell printed = new Cell("printed", 0, terms.symbol("printed", Sort.INT));
        List<Term> parts = new ArrayList<>(List.of(arguments.get(0)));
        for (Type type : Type.getArgumentTypes(call.desc)) {
            parts.add(machine.strings.show(frame, state, type, arguments.get(1)));
        }
        parts.add(state.get(printed));
        if (machine.goal == Goal.OUTPUT) {
            state.heap.put(printed, terms.apply(call.name, Sort.INT, parts));
        } else if (machine.goal.compares()) {
            world.assumptions.add(Assumption.PRINTING);
        }
    }

    /** Runs a method of the JDK that has a stand-in, and says whether it did. */
    boolean runs(Frame frame, State state, MethodBody callee, List<Term> arguments) {
        if (callee.isConstructor() && machine.code.isSubtype(callee.owner(), Throwables.THROWABLE)) {
            return Throwables.construct(machine, frame, state, callee, arguments);
        }
        Term result = standIn(frame, state, callee, arguments);
        if (result != null && !callee.isConstructor()) {
            state.push(result);
        }
        return result != null;
    }

    /** Whether a method of the JDK is simple enough to be entered. */
    static boolean runsAsWritten(MethodBody callee) {
        return !callee.is(Opcodes.ACC_NATIVE)
                && (RUN_AS_WRITTEN.matcher(callee.key()).matches()
                        || (callee.is(Opcodes.ACC_BRIDGE) && ImmutableValues.isValue(callee.owner())));
    }

    private @Nullable Term standIn(Frame frame, State state, MethodBody callee, List<Term> arguments) {
        String owner = callee.owner();
        String name = callee.node().name;
        Type boxed = BOXES.get(owner);
        if (owner.equals("java/lang/Math") || owner.equals("java/lang/StrictMath")) {
            return mathematics(callee, arguments);
        } else if (boxed != null) {
            return ofBox(callee, boxed, arguments);
        } else if (owner.equals(Code.OBJECT) && name.equals("clone")) {
            boolean known = Heap.objects(arguments.get(0)).stream()
                    .map(machine.classes::exact)
                    .allMatch(type -> type != null && type.startsWith("["));
            return known ? machine.heap.overObjects(arguments.get(0), leaf -> copy(state, leaf)) : null;
        } else if (owner.equals(Code.OBJECT) && name.equals("getClass")) {
            return machine.classes.classObject(arguments.get(0));
        } else if (owner.equals("java/lang/Class") && name.matches("get(Simple)?Name")) {
            return world.texts.string(terms.apply(name, Sort.INT, arguments));
        } else if (name.equals("desiredAssertionStatus")) {
            return terms.of(machine.goal.asserts() ? 1 : 0);
        }
        return machine.strings.standIn(frame, state, callee, arguments);
    }

    private Term copy(State state, Term array) {
        String type = world.typeOf(array);
        return machine.heap.makeArray(
                state,
                type,
                machine.heap.length(array),
                machine.heap.row(state, array, Heap.kind(Heap.component(type))));
    }

    private @Nullable Term mathematics(MethodBody callee, List<Term> arguments) {
        if (arguments.isEmpty() || !arguments.get(0).sort().isFloating()) {
            return null;
        }
        Term x = arguments.get(0);
        return switch (callee.node().name) {
            case "abs" -> terms.unary(Op.FLOAT_ABS, x.sort(), x);
            case "sqrt" -> terms.unary(Op.SQRT, x.sort(), x);
            case "floor" -> terms.unary(Op.FLOOR, x.sort(), x);
            case "ceil" -> terms.negate(terms.unary(Op.FLOOR, x.sort(), terms.negate(x)));
            case "rint" -> terms.unary(Op.RINT, x.sort(), x);
            case "min" -> least(x, arguments.get(1));
            case "max" -> terms.negate(least(terms.negate(x), terms.negate(arguments.get(1))));
            default -> SMOOTH.matcher(callee.node().name).matches() ? unknown(callee, arguments) : null;
        };
    }

    /** NaN wins, and of the two zeros the negative one, whose bits are the lower. */
    private Term least(Term a, Term b) {
        Sort bits = a.sort().width() == 32 ? Sort.INT : Sort.LONG;
        Term lowerZero = terms.and(
                terms.binary(Op.FLOAT_EQ, a, b),
                terms.lt(terms.unary(Op.BITS, bits, a), terms.unary(Op.BITS, bits, b)));
        return terms.ite(terms.or(terms.isNaN(a), terms.or(terms.binary(Op.FLOAT_LT, a, b), lowerZero)), a, b);
    }

    private Term unknown(MethodBody callee, List<Term> arguments) {
        world.assumptions.add(Assumption.PURE_JDK);
        return world.apply(callee.key(), Type.getReturnType(callee.node().desc), arguments);
    }

    private @Nullable Term ofBox(MethodBody callee, Type primitive, List<Term> arguments) {
        String name = callee.node().name;
        List<Type> inputs = callee.inputs();
        Sort result = Sort.of(Type.getReturnType(callee.node().desc));
        if (inputs.isEmpty() || inputs.stream().anyMatch(type -> type.getSort() >= Type.ARRAY)) {
            return null;
        }
        Term x = arguments.get(0);
        return switch (name) {
            case "valueOf" -> world.texts.box(callee.owner(), primitive, x);
            case "toString" ->
                inputs.equals(List.of(primitive)) ? world.texts.string(machine.strings.show(inputs.get(0), x)) : null;
            case "floatToIntBits", "doubleToLongBits", "intBitsToFloat", "longBitsToDouble" ->
                terms.unary(Op.BITS, result, x);
            case "floatToRawIntBits", "doubleToRawLongBits" ->
                terms.ite(terms.isNaN(x), anyNaN(x.sort(), result), terms.unary(Op.BITS, result, x));
            default ->
                primitive.getSort() == Type.CHAR && OF_CHARACTERS.matcher(name).matches()
                        ? unknown(callee, arguments)
                        : null;
        };
    }

    /** Java does not say which of its many patterns a NaN has. */
    private Term anyNaN(Sort floating, Sort bits) {
        Term pattern = terms.fresh("NaN", bits, world.tick());
        return pattern.knowing(terms.isNaN(terms.unary(Op.BITS, floating, pattern)));
    }
}
