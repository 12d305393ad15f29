package dev.gainsay.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.guide.GuidedSearch;
import dev.gainsay.internal.guide.SharedParts;
import dev.gainsay.internal.guide.Vocabulary;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FirstInputsTest {
    private static <T> Set<T> triedByAGuidedSearch(int tries, Function<Tape, T> reader) {
        GuidedSearch search = new GuidedSearch(1, new Vocabulary(), new SharedParts());
        search.plan(new FirstInputs(1));
        Set<T> tried = new HashSet<>();
        for (int i = 0; i < tries; i++) {
            search.next(tape -> {
                tried.add(reader.apply(tape));
                return Outcome.PASSED;
            });
        }
        return tried;
    }

    @Test
    void fewInputsAreAllTriedHoweverUnlikely() {
        assertThat(triedByAGuidedSearch(
                        1200,
                        tape -> Stream.generate(() -> tape.flag(0.01)).limit(8).toList()))
                .hasSize(256);
    }

    /** As a {@code Nest<T>} that may hold a {@code Nest<List<T>>}, whose every level is of another sort. */
    private static int nest(Tape tape, int level) {
        tape.open(Span.label("level " + level));
        int depth = tape.pick(2) == 0 ? level : nest(tape, level + 1);
        tape.close();
        return depth;
    }

    @Test
    void aValueThatCouldNestForEverStaysShallow() {
        assertThat(triedByAGuidedSearch(400, tape -> {
                    tape.integer(0, 1_000_000);
                    return nest(tape, 0);
                }))
                .contains(10)
                .allMatch(depth -> depth < 30);
    }

    @Test
    void manyNumbersAreAtOneEdgeTogether() {
        assertThat(triedByAGuidedSearch(
                        100,
                        tape -> Stream.generate(() -> tape.integer(-1_000_000, 1_000_000))
                                .limit(12)
                                .distinct()
                                .toList()))
                .contains(List.of(1_000_000L), List.of(-1_000_000L), List.of(999_999L));
    }
}
