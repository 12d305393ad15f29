package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.reduce.internal.text.ByteSlices;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a type in the place of its other name: {@code typedef long size; size n;} becomes {@code long n;}. */
record InlineTypedefs(CandidateTester<ByteSlices> trials, Parsed parsed) {
    void below(SyntaxNode root) {
        List<SyntaxNode> nodes = root.fromTheEnd();
        trials.first(
                nodes.stream()
                        .filter(node -> node.type().equals("type_definition"))
                        .iterator(),
                typedef -> inlining(typedef, nodes));
    }

    private @Nullable ByteSlices inlining(SyntaxNode typedef, List<SyntaxNode> nodes) {
        List<SyntaxNode> parts = typedef.allChildren();
        if (parts.size() < 2) {
            return null;
        }
        String name = parsed.text(parts.get(parts.size() - 1));
        String type = parsed.text(
                SyntaxNode.leaf(parts.get(0).from(), parts.get(parts.size() - 2).to()));
        List<Edit> edits = new ArrayList<>(List.of(new Edit(typedef.from(), typedef.to(), "")));
        // The grammar takes size_t for built in, and a type for a variable in a function without a return type.
        nodes.stream()
                .filter(node -> node.type().matches("(type_)?identifier|primitive_type")
                        && parsed.text(node).equals(name))
                .forEach(use -> edits.add(new Edit(use.from(), use.to(), type)));
        return parsed.ifShorter(edits);
    }
}
