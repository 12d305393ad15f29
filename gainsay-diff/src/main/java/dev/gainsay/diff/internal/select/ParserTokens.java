package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The characters and short texts that the code on the way to a change knows. A parser's entry point is many calls away from
 * the rule that changed, and the constants near the former say nothing of the tokens that lead to the latter.
 */
final class ParserTokens {
    private static final int CALLERS = 40;
    private static final int MOST = 300;
    private static final int LONGEST = 24;

    private final List<Codebase> sides;
    private final Impact impact;
    private final Map<Integer, List<Object>> byChange = new HashMap<>();

    ParserTokens(Codebase old, Codebase next, Impact impact) {
        this.sides = List.of(next, old);
        this.impact = impact;
    }

    /** Those of the changed method, of its callers by nearness, and then of the rest of their classes, with their tables. */
    List<Object> leadingTo(int change) {
        return byChange.computeIfAbsent(change, any -> {
            List<MethodInfo> callers = impact.nearness().entrySet().stream()
                    .filter(node -> node.getValue().root() == change)
                    .sorted(Comparator.comparingInt(node -> node.getValue().distance()))
                    .limit(CALLERS)
                    .flatMap(node -> sides.stream()
                            .flatMap(side ->
                                    Stream.ofNullable(side.graph().methods().get(node.getKey()))))
                    .toList();
            Stream<MethodInfo> neighbours =
                    callers.stream().map(MethodInfo::owner).distinct().flatMap(sides.get(0)::methodsOf);
            return Stream.concat(callers.stream(), neighbours)
                    .flatMap(method -> method.constants().stream())
                    .filter(ParserTokens::isToken)
                    .distinct()
                    .limit(MOST)
                    .toList();
        });
    }

    /** A text of several words is a message. */
    private static boolean isToken(Object constant) {
        if (constant instanceof String text) {
            return !text.isEmpty() && text.length() <= LONGEST && !text.matches("(?s).*\\p{L}{2} +\\p{L}{2}.*");
        }
        return constant instanceof Integer number && number >= '\t';
    }
}
