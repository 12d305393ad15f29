package dev.gainsay.internal.expr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gens;
import dev.gainsay.constraint.OrNull;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.Expr.Argument;
import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Stub;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.InternalAccess;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is printed is compiled, run and compared with the value that it stands for. */
public class JavaPrinterTest {
    public record Box<T>(T value) {}

    @SuppressWarnings("ArrayRecordComponent")
    public record Sample(
            byte b,
            short s,
            char c,
            long l,
            float f,
            double d,
            String text,
            Map<DayOfWeek, List<Optional<BigDecimal>>> map,
            Set<Box<String[]>> boxes,
            int[][] grid,
            ZonedDateTime time,
            @OrNull Integer boxed) {}

    public static String overloaded(Object value) {
        return "object";
    }

    public static String overloaded(String value) {
        return "string";
    }

    public static String overloaded(long value) {
        return "long";
    }

    public static String overloaded(int value) {
        return "int";
    }

    @TempDir
    Path folder;

    private List<Object> evaluate(JavaPrinter.Style style, List<Expr> expressions) throws Exception {
        StringBuilder source = new StringBuilder("public class Printed {\n");
        for (int i = 0; i < expressions.size(); i++) {
            JavaPrinter printer = new JavaPrinter(style);
            printer.add("return " + printer.print(expressions.get(i)) + ";");
            source.append("public static Object value")
                    .append(i)
                    .append("() throws Throwable { ")
                    .append(String.join("\n", printer.statements()))
                    .append(" }\n");
        }
        Path file = Files.writeString(folder.resolve("Printed.java"), source.append('}'), StandardCharsets.US_ASCII);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exit = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", "-cp", System.getProperty("java.class.path"), file.toString());
        assertThat(exit).as(errors.toString(UTF_8)).isZero();
        List<Object> values = new ArrayList<>();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            for (int i = 0; i < expressions.size(); i++) {
                values.add(loader.loadClass("Printed").getMethod("value" + i).invoke(null));
            }
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(strings = {"QUALIFIED", "ERASED"})
    void derivedValuesCompileToThemselves(JavaPrinter.Style style) throws Exception {
        Plan<?> plan = InternalAccess.of(Gens.of(Sample.class), Plan.class);
        Dice dice = new Dice(1);
        dice.typicalSize(1);
        Tape tape = new Tape();
        List<Expr> expressions = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            tape.roll(dice);
            Object value = plan.value(tape);
            tape.replay(tape.choices());
            expressions.addAll(List.of(plan.expression(tape), ValueExprs.of(value)));
            expected.addAll(Collections.nCopies(2, JavaPrinter.brief(ValueExprs.of(value))));
        }
        assertThat(evaluate(style, expressions))
                .extracting(value -> JavaPrinter.brief(ValueExprs.of(value)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"QUALIFIED", "ERASED"})
    void awkwardLiteralsSurvive(JavaPrinter.Style style) throws Exception {
        List<Object> values = List.of(
                "\"\\u0041\n\r\0\ud800",
                '\'',
                '\\',
                '\n',
                Long.MIN_VALUE,
                Integer.MIN_VALUE,
                (byte) -1,
                -0.0,
                Double.NaN,
                Double.MIN_VALUE,
                Float.NEGATIVE_INFINITY,
                int[].class);
        assertThat(evaluate(style, values.stream().map(ValueExprs::of).toList()))
                .isEqualTo(values);
    }

    @ParameterizedTest
    @ValueSource(strings = {"QUALIFIED", "ERASED"})
    void theIntendedOverloadIsCalled(JavaPrinter.Style style) throws Exception {
        BiFunction<Class<?>, Expr, Expr> call = (parameter, argument) ->
                Call.of(Members.method(JavaPrinterTest.class, "overloaded", parameter), argument);
        List<Expr> calls = List.of(
                call.apply(Object.class, ValueExprs.of("text")),
                call.apply(Object.class, ValueExprs.of(-1)),
                call.apply(Object.class, new Literal(null, Object.class)),
                call.apply(String.class, new Literal(null, String.class)),
                call.apply(long.class, ValueExprs.of(1L)),
                call.apply(int.class, ValueExprs.of(1)));
        assertThat(evaluate(style, calls)).containsExactly("object", "object", "object", "string", "long", "int");
    }

    @Test
    void aLocalIsOneObjectWhereverItIsMentioned() throws Exception {
        Local list = new Local(ArrayList.class, Call.of(Members.constructor(ArrayList.class)), null);
        list.steps().add(Call.on(list, Members.method(List.class, "add", Object.class), ValueExprs.of(7)));
        Object[] pair = (Object[]) evaluate(
                        JavaPrinter.Style.QUALIFIED, List.of(new ArrayOf(Object[].class, List.of(list, list))))
                .get(0);
        assertThat(pair[0]).isSameAs(pair[1]).isEqualTo(List.of(7));
    }

    @Test
    void aStubAnswersAsALambdaOrAProxy() throws Exception {
        Expr negate = Call.of(Members.method(Math.class, "negateExact", int.class), new Argument(0, int.class));
        Stub lambda = new Stub(
                IntUnaryOperator.class,
                List.of(new Answer(Members.method(IntUnaryOperator.class, "applyAsInt", int.class), negate)),
                null);
        Method size = Members.method(List.class, "size");
        Stub proxy = new Stub(List.class, List.of(new Answer(size, ValueExprs.of(3))), null);
        assertThat(evaluate(
                        JavaPrinter.Style.QUALIFIED,
                        List.of(
                                Call.on(lambda, lambda.answers().get(0).method(), ValueExprs.of(5)),
                                Call.on(proxy, size))))
                .containsExactly(-5, 3);
    }
}
