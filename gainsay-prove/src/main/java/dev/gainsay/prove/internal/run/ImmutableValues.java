package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The JDK's immutable values. A call among them is an unknown function of its arguments alone, so it may be moved or
 * shared, as far as its exception allows.
 */
public final class ImmutableValues {
    private static final Pattern CLASSES = Pattern.compile(
            "java/lang/(String|Boolean|Byte|Character|Short|Integer|Long|Float|Double)|java/util/(Locale|UUID)"
                    + "|java/math/\\w+|java/time/temporal/Chrono(Unit|Field)"
                    + "|java/time/(Local\\w+|Offset\\w+|Zone\\w+|Instant|Duration|Period|Year\\w*|Month\\w*|DayOfWeek)");

    /** They read the clock, a setting or a source of chance. */
    private static final Pattern IMPURE = Pattern.compile("now|randomUUID|intern|systemDefault|[gs]etDefault"
            + "|getDisplay\\w+|get(Integer|Long|Boolean)|\\w+ProbablePrime");

    /** They throw for a null argument, and for nothing else. */
    private static final Pattern TOTAL = Pattern.compile("is(Before|After|Equal|Zero|Negative)|compareTo|equals"
            + "|hashCode|toString|signum|negate|min|max|scale|to(Lower|Upper)Case|equalsIgnoreCase"
            + "|get(Year|MonthValue|Month|DayOfMonth|DayOfWeek|DayOfYear|Hour|Minute|Second|Nano)");

    private static final String MADE = "value of ";

    private final Machine machine;
    private final SharedRunState world;
    private final Terms terms;

    ImmutableValues(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
    }

    public static boolean isValue(String type) {
        return CLASSES.matcher(type).matches();
    }

    /** Whether a term is a value that a run made, which has no identity of its own. */
    static boolean isMade(Term term) {
        return Texts.isMade(term) || (term.is(Op.APPLY) && term.name().startsWith(MADE));
    }

    /** Whether every instance of a type is a value. A few of those classes are not final. */
    boolean isClosed(String type) {
        return isValue(type)
                && (machine.code.is(type, Opcodes.ACC_FINAL)
                        || machine.code.descendants(type).isEmpty());
    }

    /** Whether a reference is known to be null, an enum constant or a value. */
    boolean isKey(Term reference) {
        return Heap.objects(reference).stream()
                .allMatch(leaf -> !SharedRunState.isNew(leaf)
                        && (isClosed(world.typeOf(leaf)) || machine.code.is(world.typeOf(leaf), Opcodes.ACC_ENUM)));
    }

    /** Runs a call if it is among values, and says whether it was. */
    boolean runs(Frame frame, State state, MethodBody callee, List<Term> arguments) {
        String name = callee.node().name;
        boolean makes = callee.isConstructor();
        Type result = makes ? Type.getObjectType(callee.owner()) : Type.getReturnType(callee.node().desc);
        if (!isPure(callee, arguments, result)) {
            return false;
        }
        List<Term> operands = new ArrayList<>();
        for (int i = makes ? 1 : 0; i < arguments.size(); i++) {
            Term argument = arguments.get(i);
            boolean text = callee.inputs().get(i).equals(Texts.STRING);
            operands.addAll(
                    text
                            ? List.of(machine.arithmetic.isNull(argument), world.texts.text(argument))
                            : List.of(argument));
        }
        if (name.endsWith("Case") && arguments.size() == 1) {
            // These use the default locale, which another call may have set.
            operands.add(state.get(world.calls));
        }
        if (isTotal(callee)) {
            arguments.stream()
                    .filter(argument -> argument.sort().equals(Sort.REF) && !name.startsWith("equals"))
                    .forEach(argument -> frame.checkNotNull(state, argument));
        } else if (machine.mayCallUnseen()) {
            machine.outside.mayThrow(frame, state, "thrown by " + callee.key(), operands);
        } else {
            throw new Unmodelled("calls " + callee);
        }
        world.assumptions.add(Assumption.PURE_JDK);
        Term value = value(callee, result, operands);
        if (makes) {
            machine.heap.forward(state, arguments.get(0), value);
        } else {
            state.push(machine.classes.seenAs(value, result));
        }
        return true;
    }

    private boolean isPure(MethodBody callee, List<Term> arguments, Type result) {
        String name = callee.node().name;
        boolean own = isValue(callee.owner())
                || (callee.owner().startsWith("java/time/")
                        && !callee.is(Opcodes.ACC_STATIC)
                        && isKey(arguments.get(0)));
        if (!own || IMPURE.matcher(name).matches() || result.getSort() == Type.VOID || !isPlain(result)) {
            return false;
        } else if (callee.isConstructor()
                && !(SharedRunState.isNew(arguments.get(0))
                        && world.typeOf(arguments.get(0)).equals(callee.owner()))) {
            return false;
        }
        return IntStream.range(callee.isConstructor() ? 1 : 0, arguments.size())
                .allMatch(i -> !Heap.holdsNew(arguments.get(i))
                        && (name.equals("equals")
                                || isPlain(callee.inputs().get(i))
                                || isKnownValue(arguments.get(i))));
    }

    private boolean isKnownValue(Term reference) {
        return Heap.objects(reference).stream().allMatch(leaf -> isClosed(world.typeOf(leaf)));
    }

    private boolean isPlain(Type type) {
        return type.getSort() < Type.ARRAY || isClosed(type.getInternalName());
    }

    private static boolean isTotal(MethodBody callee) {
        return (TOTAL.matcher(callee.node().name).matches()
                        && !callee.is(Opcodes.ACC_STATIC)
                        && !callee.node().desc.matches("\\((I|Ljava/math/MathContext;)\\).*"))
                || callee.key().matches("java/math/Big\\w+\\.valueOf\\(J\\).*");
    }

    private Term value(MethodBody callee, Type result, List<Term> operands) {
        if (result.getSort() < Type.ARRAY) {
            return world.apply(callee.key(), result, operands);
        }
        world.makesValues = true;
        if (callee.key().matches("java/(util/Locale|lang/Character)\\.get.*")) {
            // These few can give null.
            return world.apply(MADE + callee.key(), result, operands);
        }
        return result.equals(Texts.STRING)
                ? world.texts.string(terms.apply(callee.key(), Sort.INT, operands))
                : world.present(MADE + callee.key(), result, operands);
    }
}
