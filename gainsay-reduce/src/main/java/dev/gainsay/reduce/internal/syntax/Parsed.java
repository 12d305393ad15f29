package dev.gainsay.reduce.internal.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gainsay.internal.delete.Ranges;
import dev.gainsay.reduce.internal.text.ByteSlices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text that a pass starts from. It spares the runs of candidates that have more syntax errors than it has. */
final class Parsed {
    final byte[] bytes;
    final Syntax syntax;
    private final int errors;

    Parsed(ByteSlices text, Language language) {
        this.bytes = text.bytes();
        this.syntax = language.syntaxFor(bytes.length);
        this.errors = syntax.errors(bytes);
    }

    String text(SyntaxNode node) {
        return new String(bytes, node.from(), node.length(), ISO_8859_1);
    }

    @Nullable
    ByteSlices ifShorter(List<Edit> edits) {
        ByteSlices text = Edit.apply(bytes, edits);
        return text.length() < bytes.length ? text : null;
    }

    Ranges all() {
        return Ranges.of(0, bytes.length);
    }

    /** Whether a grammar vouches for the text, and so will sort out most careless cuts. */
    boolean isChecked() {
        return syntax instanceof Grammar && errors == 0;
    }

    @Nullable
    ByteSlices ifWellFormed(Ranges kept) {
        return ifWellFormed(new ByteSlices(bytes, kept));
    }

    @Nullable
    ByteSlices ifWellFormed(@Nullable ByteSlices candidate) {
        return candidate != null && syntax instanceof Grammar && syntax.errors(candidate.bytes()) > errors
                ? null
                : candidate;
    }
}
