package dev.gainsay.internal.report;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.expr.Literals;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.store.StoredFailure;
import dev.gainsay.internal.trial.Drawn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** The draws of one try, printed as Java. */
public final class Input {
    private static final int HEADLINE = 120;
    private static final String FREE = " /* or any other */";

    private final List<Drawn> draws;
    private final List<Drawn> notes;

    public Input(List<Drawn> draws) {
        this.draws = draws.stream().filter(drawn -> !drawn.isNote()).toList();
        this.notes = draws.stream().filter(Drawn::isNote).toList();
    }

    boolean isEmpty() {
        return draws.isEmpty();
    }

    /** One line for each draw, after the statements that it needs. Stored failures hold these, so they must not change. */
    public List<String> lines() {
        return lines((expr, text) -> text);
    }

    /** As {@link #lines()}, with the draws behind what cannot show itself, and a mark on the parts that are free. */
    public List<String> explained(Set<Expr> free) {
        return lines(remarking(free));
    }

    /** What the try noted, as comments. */
    public List<String> notes() {
        return notes.stream()
                .flatMap(note -> String.valueOf(note.value()).lines())
                .map(line -> "// " + line)
                .toList();
    }

    private List<String> lines(BiFunction<Expr, String, String> remarks) {
        JavaPrinter printer = new JavaPrinter(JavaPrinter.Style.SHORT, remarks);
        for (int i = 0; i < draws.size(); i++) {
            Drawn drawn = draws.get(i);
            if (drawn.isStatement()) {
                List<Expr> arguments = ((Expr.ArrayOf) drawn.expression()).elements();
                printer.add(
                        arguments.stream().map(printer::print).collect(Collectors.joining(", ", drawn.name(), ");")));
            } else {
                printer.add(name(i) + " = " + printer.print(drawn.expression()));
            }
        }
        return printer.statements();
    }

    private String name(int index) {
        String given = draws.get(index).name();
        if (given != null) {
            return given;
        }
        return draws.size() == 1 ? "value" : "draw" + (index + 1);
    }

    private BiFunction<Expr, String, String> remarking(Set<Expr> free) {
        return (expr, text) -> {
            List<String> sources = new ArrayList<>();
            if (text.contains(ValueExprs.NO_TEXT)) {
                draws.forEach(drawn ->
                        drawn.provenance().sourcesOf(expr).forEach(each -> sources.add(JavaPrinter.brief(each))));
            }
            return text
                    + (sources.isEmpty() ? "" : " (made from " + String.join(", ", sources) + ")")
                    + (!free.isEmpty() && free.contains(expr) ? FREE : "");
        };
    }

    /** As much of the input as fits on one line. */
    String headline() {
        StringBuilder line = new StringBuilder();
        for (String part : explained(Set.of())) {
            if (!line.isEmpty()) {
                line.append(line.charAt(line.length() - 1) == ';' ? " " : ", ");
            }
            line.append(part.replaceAll("\\R", " "));
        }
        return line.codePointCount(0, line.length()) <= HEADLINE
                ? line.toString()
                : line.substring(0, line.offsetByCodePoints(0, HEADLINE)) + "...";
    }

    /** Whether Java says all of each value. */
    boolean isExact() {
        return draws.stream().allMatch(drawn -> JavaPrinter.isExact(drawn.expression()));
    }

    /** The body of a method that returns the draws as a list, on one line. It is empty for a sequence of commands. */
    Optional<String> asMethodBody() {
        return draws.isEmpty() || draws.stream().anyMatch(Drawn::isStatement)
                ? Optional.empty()
                : Optional.of(String.join(" ", returning(false, Set.of())));
    }

    /** The same over as many lines as it needs, with the draws' names and the marks, so that it can stand for the input. */
    String asLaidOutBody(Set<Expr> free) {
        return returning(true, free).stream()
                .flatMap(statement -> LineBreaks.of(statement).stream())
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private List<String> returning(boolean named, Set<Expr> free) {
        JavaPrinter printer = new JavaPrinter(JavaPrinter.Style.SHORT, remarking(free));
        StringJoiner values = new StringJoiner(", ", "return Arrays.asList(", ");");
        for (int i = 0; i < draws.size(); i++) {
            values.add((named ? "/* " + name(i).replace("*/", "* /") + " = */ " : "") + element(draws.get(i), printer));
        }
        printer.add(values.toString());
        List<String> statements = new ArrayList<>(printer.statements());
        if (printer.throwsChecked()) {
            statements.add(0, "try {");
            statements.add("} catch (Exception e) { throw new AssertionError(e); }");
        }
        return statements;
    }

    private String element(Drawn drawn, JavaPrinter printer) {
        Expr expr = drawn.expression();
        if (!JavaPrinter.isExact(expr)) {
            return "Gainsay.choices(" + Literals.of(StoredFailure.line(drawn.choices())) + ")";
        } else if (expr instanceof Expr.Stub) {
            return printer.print(new Expr.Cast(expr.type(), expr));
        }
        boolean spreads = draws.size() == 1 && (drawn.value() == null || drawn.value() instanceof Object[]);
        return printer.print(spreads ? new Expr.Cast(Object.class, expr) : expr);
    }
}
