package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.reduce.internal.text.Unit;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * XML: elements with attributes and content. The HTML grammar would not do, since it gives {@code <link>} no content
 * and closes {@code <p>} by itself.
 */
final class Tags {
    static final Syntax SYNTAX = Tags::parse;

    private final byte[] bytes;

    private Tags(byte[] bytes) {
        this.bytes = bytes;
    }

    private static void parse(byte[] bytes, Consumer<SyntaxNode> visitor) {
        visitor.accept(new SyntaxNode(
                0, bytes.length, () -> groups(Stream.of(new Tags(bytes).content(0, bytes.length)))));
    }

    private static List<List<SyntaxNode>> groups(Stream<List<SyntaxNode>> groups) {
        return groups.filter(group -> !group.isEmpty()).toList();
    }

    private List<SyntaxNode> content(int from, int to) {
        return new Siblings(
                Unit.skipSpace(bytes, from),
                to,
                at -> Math.min(to, Unit.skipSpace(bytes, nodeEnd(at, to))),
                this::node);
    }

    private SyntaxNode node(int from, int to) {
        if (depthChange(from, pieceEnd(from, to)) < 0
                || bytes[from] != '<'
                || startsWith(from, "<!")
                || startsWith(from, "<?")) {
            return SyntaxNode.leaf(from, to);
        }
        return new SyntaxNode(from, to, () -> {
            int tagEnd = pieceEnd(from, to);
            int endTag = to - 1;
            while (endTag >= tagEnd && bytes[endTag] != '<') {
                endTag--;
            }
            return groups(Stream.of(
                    attributes(from, tagEnd - (bytes[Math.max(from, tagEnd - 2)] == '/' ? 2 : 1)),
                    content(tagEnd, endTag)));
        });
    }

    /** Each starts with the white space before it. */
    private List<SyntaxNode> attributes(int tag, int to) {
        int nameEnd = tag;
        while (nameEnd < to && !Unit.isSpace(bytes[nameEnd])) {
            nameEnd++;
        }
        return new Siblings(nameEnd, to, at -> attributeEnd(at, to), SyntaxNode::leaf);
    }

    private int attributeEnd(int from, int to) {
        for (int at = from; at < to; at++) {
            if (isQuote(at)) {
                return after(Character.toString(bytes[at]), at + 1, to);
            }
        }
        return to;
    }

    /** The end of a whole element, or of any other piece. */
    private int nodeEnd(int from, int to) {
        int depth = 0;
        int at = from;
        do {
            int end = pieceEnd(at, to);
            depth += depthChange(at, end);
            at = end;
        } while (depth > 0 && at < to);
        return at;
    }

    private int depthChange(int from, int to) {
        if (bytes[from] != '<' || to - from < 3 || startsWith(from, "<!") || startsWith(from, "<?")) {
            return 0;
        }
        return bytes[from + 1] == '/' ? -1 : bytes[to - 2] == '/' ? 0 : 1;
    }

    /** The end of one tag, comment, CDATA section, instruction, declaration or stretch of text. */
    private int pieceEnd(int from, int to) {
        int at = from + 1;
        if (bytes[from] != '<') {
            while (at < to && bytes[at] != '<') {
                at++;
            }
            return at;
        }
        String closer = startsWith(from, "<!--")
                ? "-->"
                : startsWith(from, "<![CDATA[") ? "]]>" : startsWith(from, "<?") ? "?>" : "";
        if (!closer.isEmpty()) {
            return after(closer, at, to);
        }
        while (at < to && bytes[at] != '>') {
            if (isQuote(at)) {
                at = after(Character.toString(bytes[at]), at + 1, to);
            } else if (bytes[at] == '[') {
                // A DOCTYPE's own declarations.
                return after("]>", at, to);
            } else {
                at++;
            }
        }
        return Math.min(to, at + 1);
    }

    private boolean isQuote(int at) {
        return bytes[at] == '"' || bytes[at] == '\'';
    }

    private int after(String closer, int from, int to) {
        for (int at = from; at + closer.length() <= to; at++) {
            if (startsWith(at, closer)) {
                return at + closer.length();
            }
        }
        return to;
    }

    private boolean startsWith(int at, String text) {
        for (int i = 0; i < text.length(); i++) {
            if (at + i >= bytes.length || bytes[at + i] != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
