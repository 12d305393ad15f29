package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.internal.delete.Ranges;
import dev.gainsay.reduce.internal.text.ByteSlices;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Replaces a node by something inside it: {@code if (a) { f(); g(); }} becomes {@code f(); g();}. */
final class HoistNodes {
    /** A child often cannot stand alone where its own child can, as a JSON member and its value. */
    private static final int DEEPEST = 2;

    /** So many siblings have just survived deletion, so one of them alone will not do. */
    private static final int MOST_SIBLINGS = 8;

    private final CandidateTester<ByteSlices> trials;
    private final Parsed parsed;
    private Ranges kept;

    HoistNodes(CandidateTester<ByteSlices> trials, Parsed parsed) {
        this.trials = trials;
        this.parsed = parsed;
        this.kept = parsed.all();
    }

    void below(SyntaxNode root) {
        Deque<SyntaxNode> open = new ArrayDeque<>(List.of(root));
        while (!open.isEmpty()) {
            SyntaxNode node = open.pop();
            List<SyntaxNode> inside = new ArrayList<>();
            collect(node, DEEPEST, inside);
            inside.removeIf(part -> part.length() == node.length());
            inside.sort(Comparator.comparingInt(SyntaxNode::length));
            Optional<SyntaxNode> hoisted =
                    trials.first(inside.iterator(), part -> parsed.ifWellFormed(replacing(node, part)));
            if (hoisted.isPresent()) {
                kept = replacing(node, hoisted.get());
                open.push(hoisted.get());
            } else {
                node.children().get().forEach(siblings -> siblings.forEach(open::push));
            }
        }
    }

    private static void collect(SyntaxNode node, int depth, List<SyntaxNode> inside) {
        for (List<SyntaxNode> siblings : node.children().get()) {
            if (siblings.size() > 1) {
                inside.add(new SyntaxNode(
                        siblings.get(0).from(),
                        siblings.get(siblings.size() - 1).to(),
                        () -> List.of(siblings)));
            }
            if (siblings.size() <= MOST_SIBLINGS) {
                for (SyntaxNode child : siblings) {
                    inside.add(child);
                    if (depth > 1) {
                        collect(child, depth - 1, inside);
                    }
                }
            }
        }
    }

    private Ranges replacing(SyntaxNode node, SyntaxNode part) {
        return kept.minus(new Ranges.Builder()
                .add(node.from(), part.from())
                .add(part.to(), node.to())
                .build());
    }
}
