package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * The method and the path of a scenario's servlet request. A container gives several views of them, none of which is null
 * or contradicts another.
 *
 * @param context the context path, which is empty or starts with a slash
 * @param path the rest, which starts with a slash
 */
record RequestLine(String method, String context, Expr path) {
    private static final List<String> METHODS =
            List.of("GET", "POST", "PUT", "DELETE", "PATCH", "HEAD", "OPTIONS", "TRACE");
    private static final Method CONCAT = Members.method(String.class, "concat", String.class);
    private static final Map<String, Function<RequestLine, Expr>> VIEWS = Map.of(
            "getMethod", line -> new Literal(line.method, String.class),
            "getContextPath", line -> new Literal(line.context, String.class),
            "getServletPath", line -> line.path,
            "getRequestURI", line -> prefixed(line.context, line.path),
            "getRequestURL",
                    line -> Call.of(
                            Members.constructor(StringBuffer.class, String.class),
                            prefixed("http://localhost" + line.context, line.path)));

    static boolean answers(Method method) {
        return method.getDeclaringClass().getName().endsWith(".servlet.http.HttpServletRequest")
                && VIEWS.containsKey(method.getName());
    }

    /** That of the scenario which is being drawn. */
    static RequestLine of(InputPlans inputs, Tape tape) {
        RequestLine line = inputs.draft.request;
        if (line == null) {
            String method = METHODS.get(tape.pick(METHODS.size()));
            String context = tape.flag(0.25) ? "/app" : "";
            Expr text = inputs.whole(Shape.of(String.class)).expression(tape);
            boolean rooted = text instanceof Literal literal
                    && String.valueOf(literal.value()).startsWith("/");
            line = new RequestLine(method, context, rooted ? text : prefixed("/", text));
            inputs.draft.request = line;
        }
        return line;
    }

    Expr answerTo(Method view) {
        return Objects.requireNonNull(VIEWS.get(view.getName())).apply(this);
    }

    private static Expr prefixed(String prefix, Expr text) {
        if (text instanceof Literal literal) {
            return new Literal(prefix + literal.value(), String.class);
        }
        return prefix.isEmpty() ? text : Call.on(new Literal(prefix, String.class), CONCAT, text);
    }
}
