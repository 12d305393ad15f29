package dev.gainsay.internal.trial;

import dev.gainsay.internal.expr.Expr;
import org.jspecify.annotations.Nullable;

/**
 * One of a try's own draws, as it was before the try could change it.
 *
 * @param name what to call it; if that ends in a parenthesis, it starts a statement whose arguments were drawn
 * @param expression for a statement, an array of its arguments
 */
public record Drawn(@Nullable String name, @Nullable Object value, Expr expression) {
    public boolean isStatement() {
        return name != null && name.endsWith("(");
    }
}
