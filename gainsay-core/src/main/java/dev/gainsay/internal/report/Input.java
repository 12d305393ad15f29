package dev.gainsay.internal.report;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.trial.Drawn;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The draws of one try, printed as Java. */
public final class Input {
    private final List<Drawn> draws;

    public Input(List<Drawn> draws) {
        this.draws = draws;
    }

    /** One line for each draw, after the statements that it needs. */
    public List<String> lines() {
        JavaPrinter printer = new JavaPrinter(JavaPrinter.Style.SHORT);
        for (int i = 0; i < draws.size(); i++) {
            Drawn drawn = draws.get(i);
            if (drawn.isStatement()) {
                List<Expr> arguments = ((Expr.ArrayOf) drawn.expression()).elements();
                printer.add(
                        arguments.stream().map(printer::print).collect(Collectors.joining(", ", drawn.name(), ");")));
            } else {
                String name = drawn.name() != null ? drawn.name() : draws.size() == 1 ? "value" : "draw" + (i + 1);
                printer.add(name + " = " + printer.print(drawn.expression()));
            }
        }
        return printer.statements();
    }

    /** The statements of a method that returns the draws as a list, or empty if no Java describes one of them. */
    public Optional<String> asMethodBody() {
        JavaPrinter printer = new JavaPrinter(JavaPrinter.Style.SHORT);
        StringJoiner values = new StringJoiner(", ", "return Arrays.asList(", ");");
        for (Drawn drawn : draws) {
            Expr expr = drawn.expression();
            boolean spreads = draws.size() == 1 && (drawn.value() == null || drawn.value() instanceof Object[]);
            values.add(printer.print(
                    expr instanceof Expr.Stub
                            ? new Expr.Cast(expr.type(), expr)
                            : spreads ? new Expr.Cast(Object.class, expr) : expr));
        }
        printer.add(values.toString());
        return draws.isEmpty() || !printer.isExact() || draws.stream().anyMatch(Drawn::isStatement)
                ? Optional.empty()
                : Optional.of(String.join(" ", printer.statements()));
    }
}
