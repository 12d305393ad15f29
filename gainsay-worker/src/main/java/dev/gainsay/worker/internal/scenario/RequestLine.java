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
 * The method and the address of a scenario's servlet request. A container gives several views of them, none of which
 * contradicts another.
 *
 * @param context the context path, which is empty or starts with a slash
 * @param servlet the path that the servlet is mapped to, or empty if it gets all
 * @param path the rest, which starts with a slash
 * @param sent that as the client wrote it, which only the URI and the URL show
 */
public record RequestLine(String method, String scheme, String context, String servlet, Expr path, Expr sent) {
    private static final List<String> METHODS =
            List.of("GET", "POST", "PUT", "DELETE", "PATCH", "HEAD", "OPTIONS", "TRACE");
    private static final Expr NO_TEXT = new Literal(null, String.class);
    private static final Method CONCAT = Members.method(String.class, "concat", String.class);
    private static final Map<String, Function<RequestLine, Expr>> VIEWS = Map.of(
            "getMethod", line -> text(line.method),
            "getScheme", line -> text(line.scheme),
            "isSecure", line -> new Literal(line.scheme.equals("https"), boolean.class),
            "getContextPath", line -> text(line.context),
            "getServletPath", line -> line.servlet.isEmpty() ? line.path : text(line.servlet),
            "getPathInfo", line -> line.servlet.isEmpty() ? NO_TEXT : line.path,
            "getRequestURI", RequestLine::uri,
            "getRequestURL",
                    line -> Call.of(
                            Members.constructor(StringBuffer.class, String.class),
                            joined(text(line.scheme + "://localhost"), line.uri())));

    public static boolean answers(Method method) {
        return VIEWS.containsKey(method.getName())
                && method.getDeclaringClass().getName().matches("\\w+\\.servlet\\.(http\\.Http)?ServletRequest");
    }

    /** That of the scenario which is being drawn. */
    static RequestLine of(InputPlans inputs, Tape tape) {
        RequestLine line = inputs.draft.request;
        if (line == null) {
            String method = METHODS.get(tape.pick(METHODS.size()));
            String scheme = tape.flag(0.5) ? "https" : "http";
            String context = tape.flag(0.25) ? "/app" : "";
            String servlet = tape.flag(0.15) ? "/api" : "";
            boolean encoded = tape.flag(0.1);
            Expr text = inputs.whole(Shape.of(String.class)).expression(tape);
            boolean rooted = text instanceof Literal literal
                    && String.valueOf(literal.value()).startsWith("/");
            Expr path = rooted ? text : joined(text("/"), text);
            line = new RequestLine(method, scheme, context, servlet, path, encoded ? encoded(path) : path);
            inputs.draft.request = line;
        }
        return line;
    }

    Expr answerTo(Method view) {
        return Objects.requireNonNull(VIEWS.get(view.getName())).apply(this);
    }

    private Expr uri() {
        return joined(text(context + servlet), sent);
    }

    /** With its first letter escaped, as any client may send it. */
    private static Expr encoded(Expr path) {
        return path instanceof Literal literal
                        && literal.value() instanceof String plain
                        && plain.matches("(?s)/[a-z].*")
                ? text("/%" + Integer.toHexString(plain.charAt(1)) + plain.substring(2))
                : path;
    }

    private static Expr text(String value) {
        return new Literal(value, String.class);
    }

    private static Expr joined(Expr start, Expr end) {
        if (start instanceof Literal first && end instanceof Literal second) {
            return text("" + first.value() + second.value());
        }
        return Call.on(start, CONCAT, end);
    }
}
