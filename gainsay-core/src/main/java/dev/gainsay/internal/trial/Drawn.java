package dev.gainsay.internal.trial;

import dev.gainsay.internal.derive.Provenance;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Choices;
import org.jspecify.annotations.Nullable;

/**
 * One of a try's own draws, as it was before the try could change it; or a note that the try made.
 *
 * @param name what to call it; if that ends in a parenthesis, it starts a statement whose arguments were drawn
 * @param expression for a statement, an array of its arguments
 * @param choices those that it was read from
 * @param start where they begin among the try's, or -1 for a note
 */
public record Drawn(
        @Nullable String name,
        @Nullable Object value,
        Expr expression,
        Choices choices,
        int start,
        Provenance provenance) {
    static Drawn note(String text) {
        return new Drawn(null, text, new Expr.Opaque(text, String.class), Choices.NONE, -1, new Provenance());
    }

    public boolean isNote() {
        return start < 0;
    }

    public boolean isStatement() {
        return name != null && name.endsWith("(");
    }
}
