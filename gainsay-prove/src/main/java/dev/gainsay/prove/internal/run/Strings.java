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
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The methods of {@code String} and {@code StringBuilder} that are modelled, and concatenation. */
final class Strings {
    static final String BUILDER = "java/lang/StringBuilder";
    private static final String OUT_OF_BOUNDS = "java/lang/StringIndexOutOfBoundsException";

    /** Those that throw for a null argument and for nothing else, and whose results follow from the texts. */
    private static final Pattern TOTAL = Pattern.compile(
            "trim|strip(Leading|Trailing)?|isBlank|(starts|ends)With|contains|(i|lastI)ndexOf|compareTo(IgnoreCase)?|replace|concat");

    private static final String EARLIER = "earlier text";
    private static final String LATEST = "text";
    private static final String JOINED = "concat";
    private static final String OR_NULL = "text or null";
    private static final int MAX_ALTERNATIVES = 8;

    private final Machine machine;
    private final SharedRunState world;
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
        if (callee.owner().equals(BUILDER) && SharedRunState.isNew(arguments.get(0))) {
            return build(frame, state, callee, arguments);
        } else if (!callee.owner().equals(Code.STRING) || callee.isConstructor() || callee.is(Opcodes.ACC_BRIDGE)) {
            return null;
        }
        String name = callee.node().name;
        if (callee.is(Opcodes.ACC_STATIC)) {
            return name.equals("valueOf")
                            && arguments.size() == 1
                            && (callee.inputs().get(0).getSort() < Type.ARRAY
                                    || (callee.inputs().get(0).getSort() == Type.OBJECT && isString(arguments.get(0))))
                    ? texts.string(show(frame, state, callee.inputs().get(0), arguments.get(0)))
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
                        sameText(text, texts.text(arguments.get(1)))));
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

    /** Only one text is empty. */
    private Term sameText(Term one, Term other) {
        if (isEmpty(one) || isEmpty(other)) {
            return terms.isZero(texts.length(isEmpty(one) ? other : one));
        }
        return terms.eq(one, other);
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

    boolean isString(Term reference) {
        return Heap.objects(reference).stream()
                .allMatch(leaf -> world.typeOf(leaf).equals(Code.STRING));
    }

    private Cell text(Term builder, String name) {
        return new Cell(name, (int) builder.bits(), literal(""));
    }

    /** All the text of a new builder. */
    Term built(State state, Term builder) {
        return join(state.get(text(builder, EARLIER)), state.get(text(builder, LATEST)));
    }

    /**
     * Sets aside what a builder holds before a loop appends to it, and says whether there was anything. The loop is then
     * in step with one that starts from nothing, as in {@code "by " + String.join(", ", names)}.
     */
    boolean setAside(State state, Cell cell) {
        if (!cell.name().equals(LATEST) || state.get(cell).equals(literal(""))) {
            return false;
        }
        Term builder = terms.constant(Sort.REF, cell.object());
        state.heap.put(text(builder, EARLIER), built(state, builder));
        state.heap.put(cell, literal(""));
        return true;
    }

    private @Nullable Term build(Frame frame, State state, MethodBody callee, List<Term> arguments) {
        Term builder = arguments.get(0);
        String name = callee.node().name;
        if (arguments.size() == 1) {
            return switch (name) {
                case "<init>" -> builder;
                case "toString" -> texts.string(built(state, builder));
                case "length" -> texts.length(built(state, builder));
                default -> null;
            };
        } else if (callee.key().endsWith("<init>(I)V")) {
            frame.check(state, terms.le(terms.of(0), arguments.get(1)), "java/lang/NegativeArraySizeException");
            return builder;
        }
        Type type = callee.inputs().get(1);
        boolean shown = type.getSort() < Type.ARRAY
                || type.equals(Texts.STRING)
                || type.getInternalName().equals(Code.OBJECT)
                || (type.getSort() == Type.OBJECT && isString(arguments.get(1)));
        if (arguments.size() > 2 || !shown || !(name.equals("append") || callee.isConstructor())) {
            return null;
        } else if (callee.isConstructor()) {
            frame.checkNotNull(state, arguments.get(1));
        }
        Term added = show(frame, state, type, arguments.get(1));
        if (!machine.heap.resolve(state, builder).equals(builder)) {
            throw new Unmodelled("hands over a StringBuilder while it appends to it");
        }
        Cell cell = text(builder, LATEST);
        state.heap.put(cell, join(state.get(cell), added));
        return builder;
    }

    /** In a recipe, the character 1 marks the place of each argument. */
    Term concatenate(Frame frame, State state, String recipe, List<Type> types, List<Term> arguments) {
        String[] pieces = recipe.split("\1", -1);
        Term text = literal(pieces[0]);
        for (int i = 0; i < arguments.size(); i++) {
            text = join(join(text, show(frame, state, types.get(i), arguments.get(i))), literal(pieces[i + 1]));
        }
        return texts.string(text);
    }

    private Term literal(String value) {
        return texts.text(texts.literal(value));
    }

    /** Pieces are joined from the left and adjacent literals are one, so that brackets make no difference. */
    private Term join(Term left, Term right) {
        String start = texts.known(left);
        String end = texts.known(right);
        if ("".equals(start) || "".equals(end)) {
            return "".equals(start) ? right : left;
        } else if (start != null && end != null) {
            return literal(start + end);
        } else if (isJoined(right)) {
            return join(join(left, right.arg(0)), right.arg(1));
        } else if (end != null && isJoined(left) && texts.known(left.arg(1)) != null) {
            return join(left.arg(0), join(left.arg(1), right));
        } else if (right.is(Op.ITE)
                && (anyLeaf(right, leaf -> isJoined(leaf) || isEmpty(leaf))
                        || !anyLeaf(right, leaf -> texts.known(leaf) == null))) {
            return terms.mapLeaves(right, leaf -> join(left, leaf));
        } else if (left.is(Op.ITE)
                && (anyLeaf(left, this::isEmpty)
                        || (end != null
                                && left.leaves().size() <= MAX_ALTERNATIVES
                                && anyLeaf(left, Strings::isJoined)))) {
            return terms.mapLeaves(left, leaf -> join(leaf, right));
        }
        return terms.apply(JOINED, Sort.INT, List.of(left, right));
    }

    private static boolean anyLeaf(Term text, Predicate<Term> test) {
        return text.leaves().stream().anyMatch(test);
    }

    private boolean isEmpty(Term text) {
        return "".equals(texts.known(text));
    }

    private static boolean isJoined(Term text) {
        return text.is(Op.APPLY) && text.name().equals(JOINED);
    }

    /** The text of a primitive. */
    Term show(Type type, Term value) {
        if (type.getSort() == Type.CHAR && value.isConstant()) {
            return literal(String.valueOf((char) value.bits()));
        } else if (type.getSort() == Type.BOOLEAN) {
            return terms.ite(terms.isZero(value), literal("false"), literal("true"));
        }
        if (type.getSort() == Type.CHAR && value.is(Op.ITE)) {
            return terms.mapLeaves(value, leaf -> show(type, leaf));
        }
        String kind = type.getSort() == Type.BYTE || type.getSort() == Type.SHORT ? "int" : type.getClassName();
        return terms.apply("text of " + kind, Sort.INT, List.of(value));
    }

    /** The text of any value, for which an object's {@code toString} is called. */
    Term show(Frame frame, State state, Type type, Term value) {
        Term string = value;
        if (type.getSort() < Type.ARRAY) {
            return show(type, value);
        } else if (type.getSort() == Type.ARRAY) {
            throw new Unmodelled("turns an array into text");
        } else if (!type.equals(Texts.STRING) && !isString(value) && !state.isDead()) {
            state.push(value);
            machine.calls.invokeStatic(frame, state, Code.STRING, "valueOf", "(Ljava/lang/Object;)Ljava/lang/String;");
            string = state.isDead() ? value : machine.heap.resolve(state, state.pop());
        }
        // One piece, so that joining does not take the two cases apart.
        terms.describe(
                OR_NULL,
                text -> text.knowing(terms.eq(
                        text, terms.ite(terms.isZero(text.arg(0)), literal("null"), texts.text(text.arg(0))))));
        return terms.mapLeaves(string, leaf -> {
            if (leaf.isConstant(0)) {
                return literal("null");
            }
            return leaf.low() > 0 ? texts.text(leaf) : terms.apply(OR_NULL, Sort.INT, List.of(leaf));
        });
    }
}
