package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.Deriver;
import dev.gainsay.internal.derive.JdkTypes;
import dev.gainsay.internal.derive.MadeValue;
import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Scalars;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Stub;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Weights;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.StreamTokenizer;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans for the JDK's types that stand for many others, are written to, or take a size. */
final class Specials {
    private static final Shape TEXT = Shape.of(String.class);
    private static final Shape INTEGER = Shape.of(Integer.class);
    private static final Plan<?> SMALL = Scalars.ints(0, 64);
    private static final List<Class<?>> CLASSES = List.of(
            String.class,
            Object.class,
            int.class,
            long.class,
            byte.class,
            short.class,
            char.class,
            boolean.class,
            double.class,
            float.class,
            Integer.class,
            Long.class,
            Byte.class,
            Character.class,
            Boolean.class,
            Double.class,
            Float.class,
            Number.class,
            BigDecimal.class,
            BigInteger.class,
            List.class,
            Map.class,
            Set.class,
            int[].class,
            String[].class,
            TimeUnit.class,
            Deprecated.class,
            IllegalStateException.class);

    private static final Map<Class<?>, List<Expr>> REFLECTED = Map.of(
            Method.class,
                    List.of(
                            reflect(String.class, "getMethod", "length", List.of()),
                            reflect(List.class, "getMethod", "get", List.of(int.class)),
                            reflect(Arrays.class, "getMethod", "asList", List.of(Object[].class))),
            Field.class,
                    List.of(
                            reflect(Integer.class, "getField", "MAX_VALUE", null),
                            reflect(StreamTokenizer.class, "getField", "sval", null)),
            Constructor.class,
                    List.of(
                            reflect(Object.class, "getConstructor", null, List.of()),
                            reflect(StringBuilder.class, "getConstructor", null, List.of(String.class))),
            Package.class, List.of(reflect(String.class, "getPackage", null, null)));

    private final InputPlans inputs;
    private final ScenarioDraft draft;

    Specials(InputPlans inputs) {
        this.inputs = inputs;
        this.draft = inputs.draft;
    }

    @Nullable
    Plan<?> plan(Shape shape, Deriver deriver) {
        Class<?> type = shape.raw();
        int label = Span.label(shape.toString());
        List<Shape> standIns = JdkTypes.standIns(type).inScenarios();
        if (!standIns.isEmpty()) {
            List<Plan<?>> cases = standIns.stream()
                    .<Plan<?>>map(each -> new Deferred<>(() -> deriver.plain(each)))
                    .toList();
            return new OneOf<>(
                    label,
                    cases,
                    new Weights(IntStream.range(0, cases.size())
                            .mapToDouble(i -> standInWeight(i, cases.size()))
                            .toArray()));
        } else if (type == Class.class || type == Type.class) {
            return classes(label, shape.argument(0).raw());
        } else if (REFLECTED.containsKey(type)) {
            return OneOf.evenly(
                    label,
                    REFLECTED.get(type).stream()
                            .<Plan<?>>map(expr -> (ExpressionPlan) tape -> expr)
                            .toList());
        } else if (type == Comparator.class) {
            return comparators(label, shape.argument(0).raw());
        } else if (type == Writer.class || type == StringWriter.class || type == Appendable.class) {
            return sink(StringWriter.class);
        } else if (type == OutputStream.class || type == ByteArrayOutputStream.class) {
            return sink(ByteArrayOutputStream.class);
        } else if (type == BufferedWriter.class) {
            // With no room to keep anything back, all that is written is seen without a flush.
            return MadeValue.of(
                    Members.constructor(type, Writer.class, int.class), sink(StringWriter.class), (ExpressionPlan)
                            tape -> new Literal(1, int.class));
        } else if (type == ByteBuffer.class) {
            return buffers(label, deriver);
        } else if (type == Properties.class) {
            return PreparedValuePlan.around(
                    MadeValue.of(Members.constructor(type)),
                    shape,
                    CallMenu.evenly(List.of(MadeValue.of(
                            Members.method(type, "setProperty", String.class, String.class),
                            CallMenu.RECEIVER,
                            deriver.plain(TEXT),
                            deriver.plain(TEXT)))),
                    inputs);
        } else if (type == Matcher.class || type == MatchResult.class) {
            return matchers(deriver);
        } else if (type == Optional.class) {
            return optionals(label, shape.argument(0));
        } else if (type == Comparable.class) {
            return comparables(shape, deriver);
        }
        return null;
    }

    private static double standInWeight(int index, int count) {
        if (index == 0) {
            return 10;
        }
        return index == 1 && count > 2 ? 6 : 1;
    }

    /** Any other would break the contract, and then every sort may answer as it likes. */
    private static Plan<?> comparators(int label, Class<?> compared) {
        Method compare = Members.method(Comparator.class, "compare", Object.class, Object.class);
        ExpressionPlan indifferent =
                tape -> new Stub(Comparator.class, List.of(new Answer(compare, new Literal(0, int.class))), null);
        if (compared != Object.class && !Comparable.class.isAssignableFrom(compared)) {
            return indifferent;
        }
        return OneOf.evenly(
                label,
                List.of(
                        MadeValue.of(Members.method(Comparator.class, "naturalOrder")),
                        MadeValue.of(Members.method(Collections.class, "reverseOrder")),
                        indifferent));
    }

    /** A text cannot be compared with a number, so all those of one scenario are of one class. */
    private Plan<?> comparables(Shape shape, Deriver deriver) {
        Shape compared = shape.argument(0);
        if (compared.raw() != Comparable.class && Comparable.class.isAssignableFrom(compared.raw())) {
            return new Deferred<>(() -> deriver.plain(compared));
        }
        return (ExpressionPlan) tape -> {
            Shape drawn = tape.flag(0.3) ? INTEGER : TEXT;
            draft.comparable = draft.comparable == null ? drawn : draft.comparable;
            return deriver.plain(draft.comparable).expression(tape);
        };
    }

    /** What a repository finds is as filled and prepared as any argument. */
    private Plan<?> optionals(int label, Shape element) {
        Plan<?> empty = MadeValue.of(Members.method(Optional.class, "empty"));
        Method of = Members.method(Optional.class, "of", Object.class);
        Plan<?> present =
                new Deferred<>(() -> inputs.canBuild(element) ? MadeValue.of(of, inputs.present(element)) : empty);
        return new OneOf<>(label, List.of(empty, present), new Weights(1, 2));
    }

    /** A matcher has groups only once it has found something. */
    private static ExpressionPlan matchers(Deriver deriver) {
        Plan<?> fresh = MadeValue.of(
                Members.method(Pattern.class, "matcher", CharSequence.class),
                new Deferred<>(() -> deriver.plain(Shape.of(Pattern.class))),
                deriver.plain(TEXT));
        Method find = Members.method(Matcher.class, "find");
        return tape -> {
            Local matcher = new Local(Matcher.class, fresh.expression(tape), null);
            if (tape.flag(0.7)) {
                matcher.steps().add(Call.on(matcher, find));
            }
            return matcher;
        };
    }

    /** Arrays that are mostly read as text are also drawn as text. */
    static Plan<?> alsoAsText(Shape shape, Plan<?> plan, Supplier<Plan<?>> texts) {
        Plan<?> text;
        if (shape.raw() == char[].class) {
            text = MadeValue.of(Members.method(String.class, "toCharArray"), texts.get());
        } else if (shape.raw() == byte[].class) {
            text = MadeValue.of(
                    Members.method(String.class, "getBytes", Charset.class),
                    texts.get(),
                    new MadeValue(Members.field(StandardCharsets.class, "UTF_8"), List::of));
        } else {
            return plan;
        }
        return OneOf.evenly(Span.label(shape.toString()), List.of(plan, text));
    }

    private static Plan<?> classes(int label, Class<?> bound) {
        // A type variable is tried as String and as Integer, but the class that stands for it need not be either.
        boolean free = bound == String.class || bound == Integer.class;
        List<Class<?>> classes = CLASSES.stream()
                .filter(each -> free || bound == Object.class || bound.isAssignableFrom(each))
                .collect(Collectors.toList());
        if (classes.isEmpty()) {
            classes.add(bound);
        }
        return OneOf.evenly(
                label,
                classes.stream()
                        .<Plan<?>>map(each -> (ExpressionPlan) tape -> new Literal(each, Class.class))
                        .toList());
    }

    /** A call such as {@code List.class.getMethod("get", int.class)}. */
    private static Expr reflect(
            Class<?> owner, String getter, @Nullable String name, @Nullable List<Class<?>> parameters) {
        List<Expr> arguments = new ArrayList<>();
        if (name != null) {
            arguments.add(new Literal(name, String.class));
        }
        if (parameters != null) {
            arguments.add(new ArrayOf(
                    Class[].class,
                    parameters.stream()
                            .<Expr>map(parameter -> new Literal(parameter, Class.class))
                            .toList()));
        }
        return new Call(
                Members.method(
                        Class.class, getter, arguments.stream().map(Expr::type).toArray(Class<?>[]::new)),
                new Literal(owner, Class.class),
                arguments);
    }

    private ExpressionPlan sink(Class<?> type) {
        Constructor<?> constructor = Members.constructor(type);
        return tape -> {
            Local sink = new Local(type, Call.of(constructor), "out");
            draft.sinks.add(sink);
            return sink;
        };
    }

    private Plan<?> buffers(int label, Deriver deriver) {
        Class<?> type = ByteBuffer.class;
        Plan<?> wrapped = MadeValue.of(
                Members.method(type, "wrap", byte[].class),
                new Deferred<>(() -> deriver.plain(Shape.of(byte[].class))));
        Plan<?> made = new OneOf<>(
                label,
                List.of(
                        wrapped,
                        MadeValue.of(Members.method(type, "allocate", int.class), SMALL),
                        MadeValue.of(Members.method(type, "asReadOnlyBuffer"), wrapped)),
                new Weights(4, 2, 1));
        return PreparedValuePlan.around(
                made,
                Shape.of(type),
                CallMenu.evenly(List.of(
                        MadeValue.of(Members.method(type, "position", int.class), CallMenu.RECEIVER, SMALL),
                        MadeValue.of(Members.method(type, "limit", int.class), CallMenu.RECEIVER, SMALL),
                        MadeValue.of(Members.method(type, "get"), CallMenu.RECEIVER),
                        MadeValue.of(Members.method(type, "flip"), CallMenu.RECEIVER))),
                inputs);
    }
}
