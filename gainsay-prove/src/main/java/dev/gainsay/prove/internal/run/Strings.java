package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** The methods of {@code String} and {@code StringBuilder} that are modelled, and concatenation. */
final class Strings {
    private static final String BUILDER = "java/lang/StringBuilder";
    private static final String OUT_OF_BOUNDS = "java/lang/StringIndexOutOfBoundsException";

    /** Those that throw for a null argument and for nothing else, and whose results follow from the texts. */
    private static final Pattern TOTAL = Pattern.compile(
            "trim|strip(Leading|Trailing)?|isBlank|to(Lower|Upper)Case|(starts|ends)With|contains|(i|lastI)ndexOf|compareTo(IgnoreCase)?|replace|concat");

    private final Machine machine;
    private final World world;
    private final Terms terms;
    private final Texts texts;

    Strings(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
        texts = world.texts;
    }

    @Nullable
    Term standIn(Frame frame, State state, MethodBody callee, List<Term> arguments) {
        if (callee.owner().equals(BUILDER) && World.isNew(arguments.get(0))) {
            return build(frame, state, callee, arguments);
        } else if (!callee.owner().equals(Code.STRING) || callee.isConstructor()) {
            return null;
        }
        String name = callee.node().name;
        if (callee.is(Opcodes.ACC_STATIC)) {
            return name.equals("valueOf") && arguments.size() == 1
                    ? texts.string(show(callee.inputs().get(0), arguments.get(0)))
                    : null;
        }
        Term text = texts.text(arguments.get(0));
        Term length = texts.length(text);
        return switch (name) {
            case "toString" -> arguments.get(0);
            case "length" -> length;
            case "isEmpty" -> terms.flag(terms.isZero(length));
            case "hashCode" -> texts.hash(text);
            case "equals" ->
                terms.flag(terms.and(
                        machine.classes.isA(arguments.get(1), Code.STRING),
                        terms.eq(text, texts.text(arguments.get(1)))));
            case "charAt" -> {
                frame.checkIndex(state, arguments.get(1), length, OUT_OF_BOUNDS);
                yield texts.charAt(text, arguments.get(1));
            }
            case "substring" ->
                substring(frame, state, text, arguments.get(1), arguments.size() == 3 ? arguments.get(2) : length);
            default ->
                TOTAL.matcher(name).matches() && arguments.size() <= 3 ? total(frame, state, callee, arguments) : null;
        };
    }

    private Term substring(Frame frame, State state, Term text, Term from, Term to) {
        frame.check(
                state,
                terms.all(List.of(terms.le(terms.of(0), from), terms.le(from, to), terms.le(to, texts.length(text)))),
                OUT_OF_BOUNDS);
        return texts.string(terms.apply("substring", Sort.INT, List.of(text, from, to)));
    }

    private @Nullable Term total(Frame frame, State state, MethodBody callee, List<Term> arguments) {
        List<Term> operands = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Term argument = arguments.get(i);
            boolean object = argument.sort().equals(Sort.REF);
            if (object && !callee.inputs().get(i).equals(Texts.STRING) && !isString(argument)) {
                return null;
            } else if (object && i > 0) {
                // With an offset as well, some methods answer before they look at their argument.
                if (arguments.size() > 2 && !callee.node().name.equals("replace")) {
                    return null;
                }
                frame.checkNotNull(state, argument);
            }
            operands.add(object ? texts.text(argument) : argument);
        }
        String affix =
                operands.size() == 2 && callee.node().name.endsWith("With") ? texts.known(operands.get(1)) : null;
        if (affix != null) {
            Term spare = terms.binary(Op.SUB, texts.length(operands.get(0)), affix.length());
            Term from = callee.node().name.equals("startsWith") ? terms.of(0) : spare;
            return terms.flag(terms.and(terms.le(terms.of(0), spare), texts.spells(operands.get(0), from, affix)));
        }
        world.assumptions.add(Assumption.PURE_JDK);
        Type result = Type.getReturnType(callee.node().desc);
        return result.equals(Texts.STRING)
                ? texts.string(terms.apply(callee.key(), Sort.INT, operands))
                : world.apply(callee.key(), result, operands);
    }

    private boolean isString(Term reference) {
        return Heap.objects(reference).stream()
                .allMatch(leaf -> world.typeOf(leaf).equals(Code.STRING));
    }

    private @Nullable Term build(Frame frame, State state, MethodBody callee, List<Term> arguments) {
        Term builder = arguments.get(0);
        Cell cell = new Cell("text", (int) builder.bits(), literal(""));
        String name = callee.node().name;
        if (arguments.size() == 1) {
            return callee.isConstructor() ? builder : name.equals("toString") ? texts.string(state.get(cell)) : null;
        } else if (arguments.size() > 2
                || !(name.equals("append") || callee.key().endsWith("<init>(Ljava/lang/String;)V"))) {
            return null;
        } else if (callee.isConstructor()) {
            frame.checkNotNull(state, arguments.get(1));
        }
        state.heap.put(cell, join(state.get(cell), show(callee.inputs().get(1), arguments.get(1))));
        return builder;
    }

    Term concatenate(InvokeDynamicInsnNode dynamic, List<Term> arguments) {
        if (dynamic.bsmArgs.length > 1) {
            throw new Unmodelled("concatenates a text with control characters");
        }
        String[] pieces = ((String) dynamic.bsmArgs[0]).split("\1", -1);
        Term text = literal(pieces[0]);
        for (int i = 0; i < arguments.size(); i++) {
            text = join(
                    join(text, show(Type.getArgumentTypes(dynamic.desc)[i], arguments.get(i))), literal(pieces[i + 1]));
        }
        return texts.string(text);
    }

    private Term literal(String value) {
        return texts.text(texts.literal(value));
    }

    private Term join(Term left, Term right) {
        return left.equals(literal(""))
                ? right
                : right.equals(literal("")) ? left : terms.apply("concat", Sort.INT, List.of(left, right));
    }

    /** The text of a value, where making it runs none of the user's code. */
    Term show(Type type, Term value) {
        if (type.getSort() < Type.ARRAY) {
            String kind = type.getSort() == Type.BYTE || type.getSort() == Type.SHORT ? "int" : type.getClassName();
            return terms.apply("text of " + kind, Sort.INT, List.of(value));
        } else if (type.getSort() == Type.ARRAY || !(type.equals(Texts.STRING) || isString(value))) {
            throw new Unmodelled("turns an object into text");
        }
        return terms.ite(machine.arithmetic.isNull(value), literal("null"), texts.text(value));
    }
}
