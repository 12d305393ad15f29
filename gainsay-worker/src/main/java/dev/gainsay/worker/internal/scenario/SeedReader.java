package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Cast;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import dev.gainsay.worker.internal.protocol.SeedTerm.Sort;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads one seed, or a variation of it, from a tape. Its literals are on the tape, its steps and elements are lists there,
 * and any value may give way to a derived one. So it is mutated and shrunk like any input. What the seed does not
 * describe, or a side does not offer, is derived too.
 */
final class SeedReader {
    private static final double DERIVED = 0.1;
    private static final Shape TEXT = Shape.of(String.class);
    private static final int DOCUMENT = 400;

    final SeedChoices choices;

    private final Tape tape;
    private final InputPlans inputs;
    private final SeedLinks links;
    private final SeedMocks mocks;
    private final Map<SeedTerm, Expr> repeated = new HashMap<>();
    private final List<@Nullable Local> objects = new ArrayList<>();
    private final List<Local> unstarted = new ArrayList<>();

    SeedReader(SeedChoices choices, InputPlans inputs, SeedLinks links, SeedMocks mocks) {
        this.choices = choices;
        this.tape = choices.tape;
        this.inputs = inputs;
        this.links = links;
        this.mocks = mocks;
    }

    /** A literal that stands in several places changes in all of them at once, as an id or a key must. */
    void readRepeated(SeedTerm literal) {
        repeated.put(literal, choices.literal(literal));
    }

    Expr literal(SeedTerm term) {
        Expr same = repeated.get(term);
        return same == null || choices.flag(DERIVED, false) ? ownLiteral(term) : same;
    }

    /** A text may be lengthened as a derived one is. A whole document is allowed as many steps as those are. */
    private Expr ownLiteral(SeedTerm term) {
        if (!term.type().equals(String.class.getName())) {
            return choices.literal(term);
        }
        Expr text = inputs.longValues
                .around((ExpressionPlan) any -> choices.literal(term), TEXT)
                .expression(tape);
        if (text instanceof Literal literal && literal.value() instanceof String value && value.length() > DOCUMENT) {
            inputs.draft.longest = Math.max(inputs.draft.longest, value.length());
        }
        return text;
    }

    /** Reads how the seed's next object is made. {@code type} is the class that it had. */
    void readObject(SeedTerm origin, String type) {
        tape.open(Span.label(type + origin.text()));
        Expr made = origin.is(Sort.MOCK) ? mocks.read(origin, this) : recorded(origin);
        boolean constructed = made instanceof Call call && call.target() instanceof Constructor;
        Shape shape = made == null ? links.buildable(type) : null;
        if (shape != null) {
            made = inputs.whole(shape).expression(tape);
        } else if (constructed && made instanceof Call call && links.hasUnsharedFields(call.type())) {
            made = Injection.around((ExpressionPlan) any -> call, Shape.of(call.type()), false, inputs)
                    .expression(tape);
        }
        tape.close();
        if (made == null || made instanceof Local) {
            objects.add((Local) made);
        } else {
            objects.add(new Local(inputs.api.canName(made.type()) ? made.type() : Object.class, made, null));
        }
        if (constructed) {
            unstarted.add(Objects.requireNonNull(objects.get(objects.size() - 1)));
        }
    }

    /** Steps may be left out, repeated or swapped, and joined by any call that one of the objects offers. */
    List<Expr> readSteps(List<SeedTerm> steps) {
        List<Expr> read = list(
                steps.size(),
                i -> choices.flag(0.7, false) || steps.isEmpty()
                        ? derivedStep()
                        : recorded(steps.get(choices.pick(steps.size(), i))));
        return inputs.callbacks.amongRecorded(read, unstarted);
    }

    private List<Expr> list(int recordedSize, IntFunction<@Nullable Expr> element) {
        List<Expr> elements = new ArrayList<>();
        tape.open(Span.LIST);
        for (int i = 0; choices.more(i, recordedSize); i++) {
            Expr read = element.apply(i);
            if (read != null) {
                elements.add(read);
            }
            tape.close();
        }
        tape.close();
        return elements;
    }

    private @Nullable Expr derivedStep() {
        List<Local> open = objects.stream()
                .filter(object ->
                        object != null && !(object.initial() instanceof Expr.Stub) && links.menu(object.type()) != null)
                .toList();
        if (open.isEmpty()) {
            return null;
        }
        Local object = open.get(tape.pick(open.size()));
        return Objects.requireNonNull(links.menu(object.type())).draw(object, 1, inputs.draft, tape).stream()
                .findFirst()
                .orElse(null);
    }

    /** A value for a parameter, a field or an element of the given shape. */
    Expr operand(SeedTerm term, Shape declared) {
        Class<?> type = declared.raw();
        Expr value = term.is(Sort.LITERAL) ? fitted(literal(term), term, type) : null;
        if (value != null) {
            return value;
        }
        Shape shape = isExact(declared) ? declared : links.buildable(term.type());
        boolean isFree = shape != null && type.isAssignableFrom(shape.raw()) && !isFixed(term);
        tape.open(Span.label(type.getName() + term.sort().name()));
        if (!isFree || !choices.flag(DERIVED, false)) {
            value = term.is(Sort.NULL) ? nothing(type) : fitted(recorded(term), term, type);
        }
        if (value == null && !isFree && type == Object.class) {
            throw new Discard("a test's " + term.type() + ", for which nothing else can stand");
        }
        value = value != null
                ? value
                : inputs.argument(shape != null && isFree ? shape : declared).expression(tape);
        tape.close();
        return value;
    }

    /** The character set of a text's bytes says how they were written down, and is no choice of the test's. */
    private static boolean isFixed(SeedTerm term) {
        return term.type().equals("java.nio.charset.StandardCharsets");
    }

    /** Whether it has no type variable in it, for which the test may have meant anything. */
    private static boolean isExact(Shape shape) {
        return shape.raw() != Object.class
                && shape.arguments().size() >= shape.raw().getTypeParameters().length
                && shape.arguments().stream().allMatch(SeedReader::isExact);
    }

    private @Nullable Expr nothing(Class<?> type) {
        return type.isPrimitive() ? null : new Literal(null, type);
    }

    /** The value as one of a type, or null if it is none. */
    private @Nullable Expr fitted(@Nullable Expr value, SeedTerm term, Class<?> type) {
        if (value == null || Members.boxed(type).isAssignableFrom(Members.boxed(value.type()))) {
            return value;
        }
        boolean isNarrower = value.type() == Object.class || links.isInstance(term.type(), type);
        return isNarrower && !type.isPrimitive() && inputs.api.canName(type) ? new Cast(type, value) : null;
    }

    /** The recorded receiver as one of a type, or null. A mock is none: its methods are not the code's. */
    @Nullable
    Expr receiver(SeedTerm term, Class<?> type) {
        Expr value = term.is(Sort.OBJECT) && links.isInstance(term.type(), type) ? recorded(term) : null;
        return value instanceof Local local && local.initial() instanceof Expr.Stub ? null : fitted(value, term, type);
    }

    /** Null where the term cannot be written for every side. */
    private @Nullable Expr recorded(SeedTerm term) {
        return switch (term.sort()) {
            case LITERAL -> literal(term);
            case OBJECT -> objects.get(term.index());
            case CLASS -> links.type(term.type()) == null ? null : new Literal(links.type(term.type()), Class.class);
            case CONSTANT -> {
                Field field = links.visibleField(term);
                yield field == null ? null : new Read(field, null);
            }
            case ARRAY -> array(term);
            case MAP -> map(term);
            case STATIC_CALL -> {
                Executable maker = links.maker(term);
                yield maker == null ? null : new Call(maker, null, arguments(term, maker, Shape.OBJECT));
            }
            case CALL -> call(term);
            case SET -> set(term);
            default -> null;
        };
    }

    private @Nullable Expr array(SeedTerm term) {
        Class<?> type = links.type(term.type());
        if (type == null) {
            return null;
        }
        List<SeedTerm> parts = term.parts();
        Shape element = Shape.of(type.getComponentType());
        return new ArrayOf(
                type,
                parts.isEmpty()
                        ? List.of()
                        : list(parts.size(), i -> operand(parts.get(choices.pick(parts.size(), i)), element)));
    }

    private @Nullable Expr map(SeedTerm term) {
        Class<?> type = links.type(term.type());
        int size = term.parts().size() / 2;
        List<List<Expr>> entries = new ArrayList<>();
        if (type != null && size > 0) {
            list(size, i -> {
                int at = 2 * choices.pick(size, i);
                entries.add(List.of(
                        operand(term.parts().get(at), Shape.OBJECT),
                        operand(term.parts().get(at + 1), Shape.OBJECT)));
                return null;
            });
        }
        return type == null ? null : ValueExprs.map(type, entries);
    }

    private @Nullable Expr call(SeedTerm term) {
        SeedTerm on = term.parts().get(0);
        Expr receiver = recorded(on);
        Method method = receiver == null ? null : links.method(term, receiver.type());
        if (receiver == null || method == null) {
            return null;
        }
        Expr fitting = fitted(receiver, on, method.getDeclaringClass());
        return fitting == null ? null : new Call(method, fitting, arguments(term, method, Shape.of(fitting.type())));
    }

    private List<Expr> arguments(SeedTerm call, Executable member, Shape receiver) {
        List<Expr> arguments = new ArrayList<>();
        for (Parameter parameter : member.getParameters()) {
            Shape shape = parameter.getParameterizedType() instanceof Class<?> plain
                    ? Shape.of(plain)
                    : Shape.of(parameter.getParameterizedType(), receiver.bindings());
            arguments.add(operand(call.arguments().get(arguments.size()), shape));
        }
        return arguments;
    }

    private @Nullable Expr set(SeedTerm term) {
        Field visible = links.visibleField(term);
        Field field = visible != null ? visible : links.hiddenField(term);
        SeedTerm on = term.parts().get(0);
        Expr owner = field == null ? null : fitted(recorded(on), on, field.getDeclaringClass());
        if (field == null || owner == null) {
            return null;
        }
        Expr value = operand(term.parts().get(1), Shape.of(field.getGenericType()));
        return visible != null
                ? new Expr.Assign(new Read(field, owner), value)
                : new Expr.Inject(field.getDeclaringClass(), field.toString(), owner, value);
    }
}
