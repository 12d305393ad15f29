package dev.gainsay.reduce.internal.syntax;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;

/** A tree-sitter grammar. */
record Grammar(TSLanguage language) implements Syntax {
    @Override
    public void parse(byte[] bytes, Consumer<SyntaxNode> visitor) {
        try (TSTree tree = tree(bytes)) {
            visitor.accept(node(tree.getRootNode()));
        }
    }

    @Override
    public int errors(byte[] bytes) {
        int errors = 0;
        try (TSTree tree = tree(bytes)) {
            Deque<TSNode> open = new ArrayDeque<>(List.of(tree.getRootNode()));
            while (!open.isEmpty()) {
                TSNode node = open.pop();
                if (node.hasError()) {
                    List<TSNode> faulty =
                            children(node).stream().filter(TSNode::hasError).toList();
                    errors += node.isError() || faulty.isEmpty() ? 1 : 0;
                    open.addAll(faulty);
                }
            }
        }
        return errors;
    }

    /** The parser sees a letter for each byte that is not ASCII, so its offsets are ours whatever the encoding. */
    private TSTree tree(byte[] bytes) {
        byte[] ascii = bytes.clone();
        for (int at = 0; at < ascii.length; at++) {
            ascii[at] = ascii[at] <= 0 ? (byte) 'x' : ascii[at];
        }
        if (bytes.length >= 3 && bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF) {
            // A byte-order mark.
            ascii[0] = ascii[1] = ascii[2] = '\n';
        }
        try (var parser = new TSParser()) {
            parser.setLanguage(language);
            return parser.parseString(null, new String(ascii, US_ASCII));
        }
    }

    private static SyntaxNode node(TSNode node) {
        return new SyntaxNode(node.getType(), node.getStartByte(), node.getEndByte(), () -> {
            List<SyntaxNode> named = children(node).stream()
                    .filter(child -> child.isNamed() && child.getEndByte() > child.getStartByte())
                    .map(Grammar::node)
                    .toList();
            return named.isEmpty() ? List.of() : List.of(named);
        });
    }

    /** By a cursor, since asking for the nth child takes n steps. */
    private static List<TSNode> children(TSNode node) {
        List<TSNode> children = new ArrayList<>();
        try (var cursor = new TSTreeCursor(node)) {
            for (boolean more = cursor.gotoFirstChild(); more; more = cursor.gotoNextSibling()) {
                children.add(cursor.currentNode());
            }
        }
        return children;
    }
}
