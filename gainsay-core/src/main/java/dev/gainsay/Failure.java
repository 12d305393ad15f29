package dev.gainsay;

import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.report.Input;
import dev.gainsay.internal.search.Finding;
import dev.gainsay.internal.trial.Drawn;
import java.util.List;

/** One way in which a property fails. */
public final class Failure {
    private final Finding finding;

    Failure(Finding finding) {
        this.finding = finding;
    }

    static List<Object> values(List<Drawn> draws) {
        return draws.stream()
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
        return String.join("\n", new Input(finding.draws()).lines()) + "\n" + ValueExprs.text(cause());
    }
}
