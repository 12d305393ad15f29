package dev.gainsay;

import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.report.Input;
import dev.gainsay.internal.search.Finding;
import dev.gainsay.internal.trial.Drawn;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One way in which a property fails. */
public final class Failure {
    private final Finding finding;

    Failure(Finding finding) {
        this.finding = finding;
    }

    static List<Object> values(List<Drawn> draws) {
        return draws.stream()
                .filter(drawn -> !drawn.isNote())
                .map(drawn -> drawn.isStatement() ? String.join(" ", new Input(List.of(drawn)).lines()) : drawn.value())
                .toList();
    }

    /** The try's own draws, in order, as they were before it could change them. A state machine's step is its Java. */
    public List<Object> counterexample() {
        return values(finding.draws());
    }

    /** What the try threw. */
    public Throwable cause() {
        return finding.thrown();
    }

    /** The input as Java, and then the exception. */
    @Override
    public String toString() {
        Input input = new Input(finding.draws());
        List<String> lines = new ArrayList<>(input.explained(Set.of()));
        lines.addAll(input.notes());
        return String.join("\n", lines) + "\n" + ValueExprs.text(cause());
    }
}
