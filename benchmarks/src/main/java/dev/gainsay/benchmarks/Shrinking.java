package dev.gainsay.benchmarks;

import dev.gainsay.Gainsay;
import dev.gainsay.Result;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How often each problem ends at its minimum, and how many evaluations follow its first failure. */
final class Shrinking {
    static final int SEEDS = 100;

    /** What came of one problem on every seed. */
    record Score(Problem<?> problem, Map<String, Integer> ends, double evaluations) {
        int reached() {
            return ends.getOrDefault(problem.minimum(), 0);
        }
    }

    private Shrinking() {}

    static <T> Score score(Problem<T> problem) {
        Map<String, Integer> ends = new TreeMap<>();
        long evaluations = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
            long[] sinceFailure = {0};
            Result result = Gainsay.forAll(problem.input(), input -> {
                        boolean holds = problem.claim().test(input);
                        sinceFailure[0] += sinceFailure[0] > 0 || !holds ? 1 : 0;
                        if (!holds) {
                            throw new AssertionError();
                        }
                    })
                    .seed(seed)
                    .run();
            ends.merge(
                    result.failures().isEmpty()
                            ? "not found"
                            : String.valueOf(result.counterexample().get(0)),
                    1,
                    Integer::sum);
            evaluations += Math.max(0, sinceFailure[0] - 1);
        }
        return new Score(problem, ends, (double) evaluations / SEEDS);
    }

    static double geometricMean(List<Score> scores) {
        return Math.exp(scores.stream()
                .mapToDouble(score -> Math.log(score.evaluations()))
                .average()
                .orElseThrow());
    }

    static Table table() {
        Table table = new Table("Problem", "Minimum", "Seeds that reach it, of " + SEEDS, "Mean evaluations");
        List<Score> scores = Problem.all().stream().map(Shrinking::score).toList();
        for (Score score : scores) {
            table.row(
                    "%s | `%s` | %d%s | %.0f",
                    score.problem().name(),
                    score.problem().minimum(),
                    score.reached(),
                    score.reached() == SEEDS ? "" : " " + score.ends(),
                    score.evaluations());
        }
        table.row("Geometric mean | | | %.0f", geometricMean(scores));
        return table;
    }
}
