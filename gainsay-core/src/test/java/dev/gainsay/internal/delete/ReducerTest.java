package dev.gainsay.internal.delete;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gainsay;
import dev.gainsay.Gens;
import dev.gainsay.Source;
import dev.gainsay.internal.delete.Minimality.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReducerTest {
    /** A reduction of the positions below {@code size}, with the candidates whose answers counted. */
    private record Run(Ranges best, Minimality minimality, List<Ranges> asked) {
        static Run of(int size, Function<Ranges, Answer> answers, Algorithm algorithm, int depth, int jobs) {
            List<Ranges> asked = new ArrayList<>();
            var test = new CandidateTester.Test<Ranges>() {
                @Override
                public Object key(Ranges candidate) {
                    return candidate;
                }

                @Override
                public Answer run(Ranges candidate) {
                    return answers.apply(candidate);
                }

                @Override
                public void answered(Ranges candidate, Answer answer) {
                    asked.add(candidate);
                }
            };
            try (var trials = new CandidateTester<>(Ranges.of(0, size), test, jobs, Duration.ofMinutes(5))) {
                Minimality minimality = Reducer.sequence(trials, algorithm, depth);
                return new Run(trials.best(), minimality, asked);
            }
        }
    }

    /** An arbitrary answer for every subset, so neither monotonic nor always sure. The whole set fails. */
    private record Table(int size, List<Answer> answers) implements Function<Ranges, Answer> {
        static Table draw(Source source) {
            int size = source.draw(Gens.uniformInts(0, 9));
            int percentFailing = source.draw(Gens.uniformInts(0, 40));
            var random = new SplittableRandom(source.draw(Gens.longs()));
            return new Table(
                    size,
                    IntStream.range(0, 1 << size)
                            .mapToObj(subset -> subset == (1 << size) - 1 || random.nextInt(100) < percentFailing
                                    ? Answer.FAILS
                                    : random.nextBoolean() ? Answer.PASSES : Answer.CANNOT_TELL)
                            .toList());
        }

        @Override
        public Answer apply(Ranges candidate) {
            return answers.get(mask(candidate));
        }

        IntStream failing() {
            return IntStream.range(0, answers.size()).filter(subset -> answers.get(subset) == Answer.FAILS);
        }
    }

    private static int mask(Ranges ranges) {
        return ranges.positions().map(position -> 1 << position).sum();
    }

    private static Ranges ranges(int mask) {
        var ranges = new Ranges.Builder();
        IntStream.range(0, 31).filter(bit -> (mask >> bit & 1) == 1).forEach(bit -> ranges.add(bit, bit + 1));
        return ranges.build();
    }

    private static Function<Ranges, Answer> needing(int... culprits) {
        var needed = new Ranges.Builder();
        IntStream.of(culprits).sorted().forEach(culprit -> needed.add(culprit, culprit + 1));
        return candidate -> needed.build().minus(candidate).size() == 0 ? Answer.FAILS : Answer.PASSES;
    }

    @ParameterizedTest
    @EnumSource
    void aClaimedDepthHoldsAgainstBruteForce(Algorithm algorithm) {
        Gainsay.property(trial -> {
                    Table table = Table.draw(trial);
                    int depth = trial.draw(Gens.ints(1, 4));
                    Run run = Run.of(table.size(), table, algorithm, depth, 1);
                    int best = mask(run.best());
                    assertThat(run.minimality()).isEqualTo(new Minimality(Kind.LOCAL, depth));
                    assertThat(table.failing()
                                    .filter(subset ->
                                            (subset & ~best) == 0 && Integer.bitCount(best ^ subset) <= depth))
                            .containsExactly(best);
                    assertThat(run.asked()).doesNotHaveDuplicates();
                })
                .seed(1)
                .tries(400)
                .check();
    }

    @ParameterizedTest
    @EnumSource
    void aClaimedGlobalMinimumHoldsAgainstBruteForce(Algorithm algorithm) {
        Gainsay.property(trial -> {
                    Table table = Table.draw(trial);
                    Run run = Run.of(table.size(), table, algorithm, Minimality.ALL, 1);
                    assertThat(run.minimality().kind()).isEqualTo(Kind.GLOBAL);
                    assertThat(table.apply(run.best())).isEqualTo(Answer.FAILS);
                    assertThat(run.best().size())
                            .isEqualTo(
                                    table.failing().map(Integer::bitCount).min().orElseThrow());
                })
                .seed(2)
                .tries(300)
                .check();
    }

    @ParameterizedTest
    @EnumSource
    void severalJobsTakeTheStepsOfOne(Algorithm algorithm) {
        Gainsay.property(trial -> {
                    Table table = Table.draw(trial);
                    assertThat(Run.of(table.size(), table, algorithm, 2, trial.draw(Gens.ints(2, 5))))
                            .isEqualTo(Run.of(table.size(), table, algorithm, 2, 1));
                })
                .seed(3)
                .tries(60)
                .check();
    }

    /** Without the final check of single parts, which would hide an algorithm that skips some. */
    @ParameterizedTest
    @EnumSource
    void eachAlgorithmAloneLeavesExactlyTheCulprits(Algorithm algorithm) {
        Gainsay.property(trial -> {
                    int size = trial.draw(Gens.uniformInts(1, 400));
                    int[] culprits = trial.draw(Gens.lists(Gens.ints(0, size - 1), 0, 6)).stream()
                            .mapToInt(culprit -> culprit)
                            .distinct()
                            .sorted()
                            .toArray();
                    Function<Ranges, Answer> test = needing(culprits);
                    Ranges left = Ranges.of(0, size);
                    for (Step step = algorithm.start(size); step != null; ) {
                        Ranges candidate = left.minus(left.at(step.cut()));
                        assertThat(candidate).isNotEqualTo(left);
                        boolean fails = test.apply(candidate) == Answer.FAILS;
                        left = fails ? candidate : left;
                        step = fails ? step.accepted(left.size()) : step.refused();
                    }
                    assertThat(left.positions().toArray()).isEqualTo(culprits);
                })
                .seed(4)
                .tries(100)
                .check();
    }

    @Test
    void claimsLessWhereThereIsTooMuchToEnumerate() {
        assertThat(Run.of(1000, needing(1, 50, 700, 900), Algorithm.ADAPTIVE, Minimality.ALL, 1)
                        .minimality()
                        .kind())
                .isEqualTo(Kind.OF_RESULT);
        assertThat(Run.of(40, needing(IntStream.range(0, 30).toArray()), Algorithm.ADAPTIVE, Minimality.ALL, 1)
                        .minimality())
                .isEqualTo(new Minimality(Kind.LOCAL, 1));
    }

    @Test
    void findsFewAmongAMillionInFewRuns() {
        Gainsay.property(trial -> {
                    int one = trial.draw(Gens.ints(0, 999_999));
                    int other = trial.draw(Gens.uniformInts(0, 999_999));
                    assertThat(Run.of(1_000_000, needing(one), Algorithm.ADAPTIVE, 1, 1)
                                    .asked())
                            .hasSizeLessThan(32);
                    assertThat(Run.of(1_000_000, needing(one, other), Algorithm.ADAPTIVE, 1, 1)
                                    .asked())
                            .hasSizeLessThan(80);
                })
                .seed(5)
                .check();
    }

    @Test
    void rangesAgreeWithBitSets() {
        Gainsay.property(trial -> {
                    int a = trial.draw(Gens.uniformInts(0, 4095));
                    int b = trial.draw(Gens.uniformInts(0, 4095));
                    assertThat(ranges(a).minus(ranges(b))).isEqualTo(ranges(a & ~b));
                    int[] members = ranges(a).positions().toArray();
                    Ranges ranks = ranges(b & ((1 << members.length) - 1));
                    assertThat(ranges(a).at(ranks).positions().toArray())
                            .isEqualTo(
                                    ranks.positions().map(rank -> members[rank]).toArray());
                })
                .seed(6)
                .check();
    }
}
