package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.reduce.internal.text.ByteSlices;
import dev.gainsay.reduce.internal.text.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Deletes a parameter with its arguments: {@code f(int a, int b) ... f(1, 2)} becomes {@code f(int b) ... f(2)}. */
record DeleteArguments(CandidateTester<ByteSlices> trials, Parsed parsed) {
    private static final Set<String> LISTS =
            Set.of("parameter_list", "formal_parameters", "parameters", "argument_list", "arguments");

    private record Callee(String name, int arity) {}

    void below(SyntaxNode root) {
        Map<Callee, List<List<SyntaxNode>>> mentions = new LinkedHashMap<>();
        for (SyntaxNode node : root.fromTheEnd()) {
            if (LISTS.contains(node.type())) {
                List<SyntaxNode> items = node.allChildren();
                mentions.computeIfAbsent(new Callee(wordBefore(node), items.size()), callee -> new ArrayList<>())
                        .add(items);
            }
        }
        List<List<Edit>> deletions = new ArrayList<>();
        mentions.forEach((callee, lists) -> {
            for (int index = 0; lists.size() > 1 && index < callee.arity(); index++) {
                int place = index;
                deletions.add(
                        lists.stream().map(items -> deleting(place, items)).toList());
            }
        });
        trials.first(deletions.iterator(), parsed::ifShorter);
    }

    private String wordBefore(SyntaxNode list) {
        int to = list.from();
        while (to > 0 && Unit.isSpace(parsed.bytes[to - 1])) {
            to--;
        }
        int from = to;
        while (from > 0 && Unit.isWord(parsed.bytes[from - 1])) {
            from--;
        }
        return parsed.text(SyntaxNode.leaf(from, to));
    }

    private static Edit deleting(int index, List<SyntaxNode> items) {
        SyntaxNode item = items.get(index);
        return index + 1 < items.size()
                ? new Edit(item.from(), items.get(index + 1).from(), "")
                : new Edit(index == 0 ? item.from() : items.get(index - 1).to(), item.to(), "");
    }
}
