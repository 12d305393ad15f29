package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.reduce.internal.text.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The tree that most languages share: items that end at a comma, a semicolon or a line end, with more items inside
 * their brackets. It serves languages without a grammar, and files too large for one.
 */
final class Brackets {
    static final Syntax SYNTAX = Brackets::parse;

    private final byte[] bytes;

    private Brackets(byte[] bytes) {
        this.bytes = bytes;
    }

    private static void parse(byte[] bytes, Consumer<SyntaxNode> visitor) {
        visitor.accept(new SyntaxNode(0, bytes.length, () -> new Brackets(bytes).items(0, bytes.length)));
    }

    private List<List<SyntaxNode>> items(int from, int to) {
        var items = new Siblings(Unit.skipSpace(bytes, from), to, at -> itemEnd(at, to), this::item);
        return items.isEmpty() ? List.of() : List.of(items);
    }

    private int itemEnd(int from, int to) {
        int at = from;
        while (at < to && bytes[at] != ',' && bytes[at] != ';' && bytes[at] != '\n') {
            at = skip(at, to);
        }
        return at < to ? Math.min(to, Unit.skipSpace(bytes, at + 1)) : to;
    }

    /** A comma stands between items, so it is part of neither. */
    private SyntaxNode item(int from, int next) {
        int trimmed = next;
        while (trimmed > from + 1 && (Unit.isSpace(bytes[trimmed - 1]) || bytes[trimmed - 1] == ',')) {
            trimmed--;
        }
        int to = trimmed;
        return new SyntaxNode(from, to, () -> {
            List<List<SyntaxNode>> groups = new ArrayList<>();
            for (int at = from; at < to; ) {
                int end = skip(at, to);
                if (opens(bytes[at])) {
                    groups.addAll(items(at + 1, closes(bytes[end - 1]) ? end - 1 : end));
                }
                at = end;
            }
            return groups;
        });
    }

    /** Steps over one byte, one string or one bracketed group. */
    private int skip(int from, int to) {
        int depth = 0;
        int at = from;
        do {
            depth += opens(bytes[at]) ? 1 : closes(bytes[at]) ? -1 : 0;
            at = bytes[at] == '"' ? stringEnd(at, to) : at + 1;
        } while (depth > 0 && at < to);
        return at;
    }

    /** A quote that its line does not close is just a byte. */
    private int stringEnd(int quote, int to) {
        for (int at = quote + 1; at < to && bytes[at] != '\n'; at += bytes[at] == '\\' ? 2 : 1) {
            if (bytes[at] == '"') {
                return at + 1;
            }
        }
        return quote + 1;
    }

    private static boolean opens(byte b) {
        return b == '(' || b == '[' || b == '{';
    }

    private static boolean closes(byte b) {
        return b == ')' || b == ']' || b == '}';
    }
}
