package dev.gainsay.internal.expr;

import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.Expr.Argument;
import dev.gainsay.internal.expr.Expr.Outage;
import dev.gainsay.internal.expr.Expr.Overriding;
import dev.gainsay.internal.expr.Expr.Parent;
import dev.gainsay.internal.expr.Expr.Stub;
import dev.gainsay.internal.expr.Expr.Throw;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints a stub as a lambda, an anonymous class, or a proxy, which needs no code for the methods that nothing calls. */
final class StubPrinter {
    private final JavaPrinter java;
    private IntFunction<String> arguments = index -> "argument" + index;
    private boolean untyped;
    private String self = "itself";

    /** The name of the array of arguments, while a proxy's answers are printed. */
    private String array = "args";

    StubPrinter(JavaPrinter java) {
        this.java = java;
    }

    String argument(Argument argument) {
        String name = arguments.apply(argument.index());
        return untyped && argument.type() != Object.class ? "(" + java.name(argument.type()) + ") " + name : name;
    }

    String self() {
        return self;
    }

    String print(Stub stub) {
        Parent parent = stub.parent();
        return scoped(() -> parent == null ? implementation(stub) : subclass(stub, parent));
    }

    private String scoped(Supplier<String> printing) {
        IntFunction<String> outerArguments = arguments;
        boolean outerUntyped = untyped;
        String outerSelf = self;
        String outerArray = array;
        String text = printing.get();
        self = outerSelf;
        array = outerArray;
        arguments = outerArguments;
        untyped = outerUntyped;
        return text;
    }

    /** A loop's index is in scope as a stub's arguments are. */
    String print(Expr.Repeat repeat) {
        String index = java.freshName("i");
        String call = scoped(() -> {
            arguments = any -> index;
            untyped = false;
            return java.print(repeat.call());
        });
        return "for (int %1$s = 0; %1$s < %2$s; %1$s++) %3$s".formatted(index, repeat.times(), call);
    }

    private String implementation(Stub stub) {
        List<Method> required = Members.abstractMethods(stub.type());
        // The interface may have more methods in another version of the code.
        boolean lambda = required.size() == 1
                && !(java.isErased() && stub.type().getClassLoader() != null)
                && required.get(0).getTypeParameters().length == 0
                && stub.answers().stream().map(Answer::method).toList().equals(required);
        return lambda ? lambda(stub, stub.answers().get(0)) : java.isShort() ? sketch(stub) : proxy(stub);
    }

    /** A reader is spared the methods that nothing calls. */
    private String subclass(Stub stub, Parent parent) {
        String head = java.print(parent.constructor());
        StringJoiner text = new StringJoiner(" ", head + " { ", " }").setEmptyValue(head + " {}");
        for (Overriding overriding : parent.methods()) {
            Answer answer = stub.answerTo(overriding.method());
            if (answer != null || !java.isShort()) {
                text.add(method(stub, overriding, answer));
            }
        }
        return text.toString();
    }

    private String method(Stub stub, Overriding overriding, @Nullable Answer answer) {
        List<String> names = nameArguments(overriding.method());
        String body =
                answer == null ? "{ throw new UnsupportedOperationException(); }" : body(stub, answer, "return", false);
        Outage outage = answer == null ? null : answer.outage();
        return "public %s %s(%s) %s%s"
                .formatted(
                        java.name(overriding.result()),
                        overriding.method().getName(),
                        IntStream.range(0, names.size())
                                .mapToObj(i -> java.name(overriding.parameters().get(i)) + " " + names.get(i))
                                .collect(Collectors.joining(", ")),
                        outage == null
                                ? ""
                                : "throws " + java.name(outage.exception().type()) + " ",
                        body.startsWith("{")
                                ? body
                                : (overriding.result() == void.class ? "{ " : "{ return ") + body + "; }");
    }

    private List<String> nameArguments(Method method) {
        List<String> names = IntStream.range(0, method.getParameterCount())
                .mapToObj(i -> java.freshName("x"))
                .toList();
        arguments = names::get;
        untyped = false;
        return names;
    }

    private String lambda(Stub stub, Answer answer) {
        List<String> names = nameArguments(answer.method());
        String head = names.size() == 1 ? names.get(0) : "(" + String.join(", ", names) + ")";
        return head + " -> " + body(stub, answer, "return", false);
    }

    /** For a reader, a proxy is only its answers: {@code stub(Repository.class, find -> null)}. */
    private String sketch(Stub stub) {
        StringJoiner text = new StringJoiner(", ", "stub(", ")").add(java.name(stub.type()) + ".class");
        for (Answer answer : stub.answers()) {
            arguments = index -> "args[" + index + "]";
            untyped = false;
            Expr value = answer.value();
            Expr log = stub.log();
            String noted = log != null && answer.command() ? " (noted in " + java.print(log) + ")" : "";
            text.add(answer.method().getName() + noted + " -> " + outage(answer)
                    + (value == null ? "{}" : java.print(value)));
        }
        return text.toString();
    }

    private String proxy(Stub stub) {
        String proxy = java.freshName("proxy");
        String method = java.freshName("method");
        String all = java.freshName("args");
        self = proxy;
        array = all;
        String type = java.name(stub.type());
        Map<String, String> cases = new LinkedHashMap<>();
        for (Answer answer : stub.answers()) {
            arguments = index -> all + "[" + index + "]";
            untyped = true;
            String returned = answer.method().getReturnType().getName();
            cases.merge(
                    answer.method().getName(),
                    body(stub, answer, "yield", true),
                    (others, overload) -> "switch (%s.getReturnType().getName()) { case \"%s\" -> %s default -> %s };"
                            .formatted(method, returned, overload, others));
        }
        cases.put("equals", proxy + " == " + array + "[0];");
        cases.put("hashCode", "0;");
        cases.put("toString", "\"stub\";");
        StringBuilder text = new StringBuilder(
                "(%s) %s.newProxyInstance(%s.class.getClassLoader(), new Class<?>[] {%s.class}, (%s, %s, %s) -> switch (%s.getName()) {\n"
                        .formatted(type, java.name(Proxy.class), type, type, proxy, method, array, method));
        cases.forEach((name, body) -> text.append("    case \"%s\" -> %s\n".formatted(name, body)));
        boolean defaults = Stream.of(stub.type().getMethods()).anyMatch(Method::isDefault);
        String inherited = "%s.isDefault() ? %s.invokeDefault(%s, %s, %s) : "
                .formatted(method, java.name(InvocationHandler.class), proxy, method, array);
        return text.append("    default -> ")
                .append(defaults ? inherited : "")
                .append("null;\n})")
                .toString();
    }

    /** A lambda's body, or a switch rule's, which must have a value and ends in a semicolon. */
    private String body(Stub stub, Answer answer, String giving, boolean rule) {
        Expr value = answer.value();
        String result = value == null
                ? (rule ? "null" : "")
                : value instanceof Stub ? java.cast(value.type(), value) : java.print(value);
        Expr log = stub.log();
        boolean statement = value != null && !(value instanceof Throw) && value.type() == void.class;
        if (statement) {
            result += rule ? "; yield null" : "";
        }
        boolean noted = log != null && answer.command();
        if (!noted && answer.outage() == null) {
            if (rule) {
                return statement ? "{ " + result + "; }" : result + ";";
            }
            return value == null ? "{}" : value instanceof Throw ? "{ " + result + "; }" : result;
        }
        String end = result.isEmpty() ? "" : (value instanceof Throw || statement ? "" : giving + " ") + result + "; ";
        return "{ " + (log != null && noted ? note(log, answer, rule) : "") + outage(answer) + end + "}";
    }

    /** A proxy's rule serves every overload, on either side, so it notes as many arguments as there are. */
    private String note(Expr log, Answer answer, boolean rule) {
        String name = Literals.of(String.valueOf(answer.notedAs()));
        if (rule) {
            return "%1$s.add(%2$s.concat(%2$s.of(%3$s), %4$s == null ? %2$s.empty() : %2$s.of(%4$s)).toList()); "
                    .formatted(java.print(log), java.name(Stream.class), name, array);
        }
        StringJoiner note =
                new StringJoiner(", ", java.print(log) + ".add(" + java.name(Arrays.class) + ".asList(", ")); ");
        note.add(name);
        IntStream.range(0, answer.method().getParameterCount())
                .mapToObj(arguments)
                .forEach(note::add);
        return note.toString();
    }

    private String outage(Answer answer) {
        Outage outage = answer.outage();
        return outage == null
                ? ""
                : "if (%s) throw %s; ".formatted(java.print(outage.condition()), java.print(outage.exception()));
    }
}
