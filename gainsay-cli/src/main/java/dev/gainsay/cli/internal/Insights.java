package dev.gainsay.cli.internal;

import dev.gainsay.agent.internal.cover.Grade;
import dev.gainsay.agent.internal.cover.ProbeLayout;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.prove.internal.Explanation;
import dev.gainsay.prove.internal.MethodReference;
import dev.gainsay.prove.internal.Prover;
import dev.gainsay.report.internal.coverage.Reached;
import dev.gainsay.report.internal.coverage.SourceFile;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Asks the prover which blocks are dead, and what holds at the others. */
final class Insights {
    private static final Duration LEAST_SHARE = Duration.ofSeconds(1);

    private record Question(Reached type, ProbeLayout.Method method, boolean hasGap) {}

    private Insights() {}

    /**
     * Looks into the methods with an unreached block, the smallest first, for as long as the budget lasts.
     *
     * @param all whether to go on to the other methods that branch, for their invariants
     */
    static void gather(List<SourceFile> files, boolean all, Duration budget, Consumer<String> warn) {
        List<Question> questions = files.stream()
                .flatMap(file -> file.classes().stream())
                .flatMap(type -> type.methods().stream()
                        .filter(method -> method.blocks().size() > 1
                                && !method.node().name.equals("<clinit>"))
                        .map(method -> new Question(
                                type,
                                method,
                                Reached.entries(method).stream()
                                        .anyMatch(entry ->
                                                !entry.made() && type.grade(entry.probe()) == Grade.UNREACHED))))
                .filter(question -> all || question.hasGap)
                .sorted(Comparator.<Question, Boolean>comparing(question -> !question.hasGap)
                        .thenComparingInt(question -> question.method.blocks().size()))
                .toList();
        if (questions.isEmpty() || budget.isZero()) {
            return;
        }
        try (ClassPath classes = new ClassPath(questions.get(0).type.classPath());
                Prover prover = new Prover(warn)) {
            Duration share = Collections.max(List.of(LEAST_SHARE, budget.dividedBy(questions.size())));
            prover.warmUp();
            long deadline = System.nanoTime() + budget.toNanos();
            for (Question question : questions) {
                Duration left = Duration.ofNanos(deadline - System.nanoTime());
                if (left.isNegative()) {
                    break;
                }
                MethodReference subject = new MethodReference(
                        classes,
                        question.type.layout().name(),
                        question.method.node().name,
                        question.method.node().desc);
                question.type.learn(
                        question.method,
                        insight(question, prover.explain(subject, Collections.min(List.of(left, share)))));
            }
        }
    }

    private static Reached.Insight insight(Question question, Explanation explanation) {
        Map<Integer, List<String>> facts = new HashMap<>();
        BitSet dead = new BitSet();
        for (Explanation.Place place : explanation.places()) {
            facts.put(place.index(), place.facts());
            dead.set(place.index(), !place.reachable() && explanation.gaps().isEmpty());
        }
        // A run that got where the prover says that none can has broken one of its assumptions.
        if (Reached.entries(question.method).stream()
                .anyMatch(entry -> dead.get(entry.block()) && question.type.grade(entry.probe()) != Grade.UNREACHED)) {
            return new Reached.Insight(Map.of(), new BitSet(), List.of("a test went beyond what the prover assumes"));
        }
        return new Reached.Insight(facts, dead, explanation.gaps());
    }
}
