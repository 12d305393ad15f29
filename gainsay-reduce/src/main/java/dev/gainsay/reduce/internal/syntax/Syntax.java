package dev.gainsay.reduce.internal.syntax;

import java.util.function.Consumer;

/** A way to see bytes as a tree. */
interface Syntax {
    /** The nodes can be used only while {@code visitor} runs. */
    void parse(byte[] bytes, Consumer<SyntaxNode> visitor);

    /** How many syntax errors there are, as far as this can tell. */
    default int errors(byte[] bytes) {
        return 0;
    }
}
