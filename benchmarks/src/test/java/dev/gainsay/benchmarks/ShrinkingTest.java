package dev.gainsay.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShrinkingTest {
    @Test
    void everyProblemReachesItsMinimumInFewEvaluations() {
        List<Shrinking.Score> scores =
                Problem.all().stream().map(Shrinking::score).toList();
        assertThat(scores)
                .hasSize(13)
                .allSatisfy(score ->
                        assertThat(score.reached()).as("%s", score.ends()).isEqualTo(Shrinking.SEEDS));
        assertThat(Shrinking.geometricMean(scores)).isLessThanOrEqualTo(55);
    }
}
