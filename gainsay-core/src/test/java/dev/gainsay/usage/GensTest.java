package dev.gainsay.usage;

import static dev.gainsay.Gens.among;
import static dev.gainsay.Gens.booleans;
import static dev.gainsay.Gens.chars;
import static dev.gainsay.Gens.doubles;
import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.just;
import static dev.gainsay.Gens.longs;
import static dev.gainsay.Gens.maps;
import static dev.gainsay.Gens.matching;
import static dev.gainsay.Gens.permutations;
import static dev.gainsay.Gens.sets;
import static dev.gainsay.Gens.strings;
import static dev.gainsay.Gens.subsets;
import static dev.gainsay.Gens.uniformInts;
import static dev.gainsay.Gens.weighted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Laws;
import dev.gainsay.Result;
import dev.gainsay.Status;
import dev.gainsay.Virtual;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GensTest {
    private static <T> Object smallest(Gen<T> gen, Predicate<T> fails) {
        return Laws.valid(gen, fails.negate()).seed(1).run().counterexample().get(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a|b|",
                "[A-Z]{2}\\d{2}( ?\\w{4}){2,5}",
                "(?i)select\\s+\\*",
                "[^\\s,]+(,[^\\s,]+)*?",
                "^\\$\\d+\\.\\d\\d$",
                "[]a][^]b]",
                "[a-z&&[^aeiou]]++",
                "\\p{IsGreek}\\p{Lu}",
                "(?<word>\\w+) \\k<word> (.)\\2",
                "\\Q1+[1\\E{2}",
                "\\x41\\u00e9\\t\\0101\\x{1F600}",
                "(?=.*\\d)(?!a)\\w{4,8}",
                "(?x) a b # note\n c",
                "(?s:.)\\R\\b\\w",
                "[\\[\\]\\\\-]{3}",
                "\ud83d\ude00+"
            })
    void writesWhatARegularExpressionMatches(String regex) {
        Result result = Laws.valid(matching(regex), Pattern.compile(regex).asMatchPredicate())
                .tries(300)
                .seed(1)
                .run();
        assertThat(result.status()).isEqualTo(Status.PASSED);
        assertThat(result.discards()).isLessThan(100);
        assertThat(matching(regex).samples(20, 1)).allMatch(text -> text.matches(regex));
    }

    @Test
    void aMatchShrinksWithinItsExpression() {
        assertThat(smallest(matching("(cat|dog)s?-[1-9]\\d*"), text -> text.startsWith("d") && text.length() > 5))
                .isEqualTo("dogs-1");
    }

    @Test
    void weightsAreKept() {
        assertThat(Collections.frequency(
                        weighted(Map.entry(1, just("a")), Map.entry(4, just("b")))
                                .samples(5000, 1),
                        "a"))
                .isBetween(900, 1100);
    }

    @Test
    void uniformIntsHaveNoLeanInAnyPhase() {
        List<Integer> seen = new ArrayList<>();
        Gainsay.forAll(uniformInts(0, 1_000_000_000), seen::add).seed(1).run();
        assertThat(seen).doesNotHaveDuplicates().allMatch(n -> n > 100 && n < 999_999_900);
    }

    @Test
    void setsAndMapsKeepTheirSizesWhileTheyShrink() {
        assertThat(sets(ints(0, 9), 8, 10).samples(200, 1))
                .extracting(Set::size)
                .containsOnly(8, 9, 10);
        assertThat(smallest(sets(ints(), 3, 9), set -> set.stream().anyMatch(n -> n > 50)))
                .isEqualTo(Set.of(0, 1, 51));
        assertThat(smallest(maps(strings(), booleans(), 2, 5), map -> map.containsValue(true)))
                .isEqualTo(Map.of("", false, "a", true));
    }

    @Test
    void subsetsAndPermutationsShrinkTowardsWhatWasGiven() {
        List<Integer> values = IntStream.range(0, 20).boxed().toList();
        assertThat(smallest(subsets(values), set -> set.contains(3) && set.contains(11)))
                .isEqualTo(Set.of(3, 11));
        assertThat(smallest(permutations(values), order -> order.get(18) != 18).toString())
                .endsWith("16, 17, 19, 18]");
    }

    @Test
    void followsTheOrderOfSimplicity() {
        assertThat(smallest(doubles(), x -> x != Math.rint(x) || x > 2)).isEqualTo(3.0);
        assertThat(smallest(doubles(), x -> !Double.isFinite(x))).isEqualTo(Double.POSITIVE_INFINITY);
        assertThat(smallest(longs(-90, -10), n -> true)).isEqualTo(-10L);
        assertThat(smallest(strings(), text -> text.codePoints().distinct().count() > 2))
                .isEqualTo("abc");
        assertThat(smallest(among(List.of("x", "y", "z")).orNull(), text -> text != null && !text.equals("x")))
                .isEqualTo("y");
    }

    @Test
    void aValueIsPromotedOutOfATreeOfLimitedDepth() {
        for (int seed = 0; seed < 20; seed++) {
            assertThat(Laws.valid(nested(4), text -> !text.contains("(7 8)"))
                            .tries(20_000)
                            .seed(seed)
                            .run()
                            .counterexample())
                    .containsExactly("(7 8)");
        }
    }

    private static Gen<String> nested(int depth) {
        Gen<String> leaf = ints(5, 9).map(String::valueOf);
        return Gens.from(source -> depth == 0 || !source.draw(booleans())
                ? source.draw(leaf)
                : "(" + source.draw(nested(depth - 1)) + " " + source.draw(nested(depth - 1)) + ")");
    }

    @Test
    void hugeInputsShrinkAndPrintWithoutBeingExpanded() {
        int most = Integer.MAX_VALUE;
        assertThat(Laws.valid(Virtual.constantLists(strings(), 0, most), list -> list.size() < 2_000_000_000)
                        .run()
                        .toString())
                .contains("Collections.nCopies(2000000000, \"\")");
        assertThat(Laws.valid(
                                Virtual.sortedLists(2, most),
                                list -> list.get(list.size() - 2) <= list.get(list.size() - 1))
                        .run()
                        .status())
                .isEqualTo(Status.PASSED);
        assertThat(Laws.valid(Virtual.lists(0, most, i -> "#" + i), list -> list.size() < 1 << 30)
                        .run()
                        .toString())
                .contains("[#0, #1, #2, ..., #1073741823] (1073741824 elements)");
        assertThat(Laws.valid(Virtual.texts(chars('a', 'z'), 0, most), text -> text.length() < most)
                        .run()
                        .toString())
                .contains("Virtual.text(Integer.MAX_VALUE, \"a\")");
        assertThat(Laws.valid(Virtual.streams(0, Long.MAX_VALUE, i -> i), stream -> stream.count() < 1L << 40)
                        .run()
                        .toString())
                .contains("(1099511627776 elements)");
        assertThat(Virtual.text(most, "abc").subSequence(most - 5, most).toString())
                .isEqualTo("cabca");
    }
}
