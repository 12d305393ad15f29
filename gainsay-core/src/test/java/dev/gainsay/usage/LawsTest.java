package dev.gainsay.usage;

import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.lists;
import static dev.gainsay.Gens.longs;
import static dev.gainsay.Gens.strings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gens;
import dev.gainsay.Laws;
import dev.gainsay.Status;
import org.junit.jupiter.api.Test;

class LawsTest {
    record Word(String text) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Word that && text.equalsIgnoreCase(that.text);
        }

        @Override
        public int hashCode() {
            return text.hashCode();
        }
    }

    @Test
    void aRoundTripShowsWhatCameBack() {
        assertThat(Laws.roundTrip(longs(), String::valueOf, Long::parseLong)
                        .seed(1)
                        .run()
                        .status())
                .isEqualTo(Status.PASSED);
        assertThat(Laws.roundTrip(strings(), text -> text, String::strip)
                        .seed(1)
                        .run()
                        .toString())
                .contains("It is encoded as \" \" and comes back as \"\".");
    }

    @Test
    void equalValuesNeedEqualHashCodes() {
        assertThat(Laws.equalsAndHashCode(lists(strings())).seed(1).run().status())
                .isEqualTo(Status.PASSED);
        assertThat(Laws.equalsAndHashCode(Gens.of(Word.class)).seed(1).run().toString())
                .contains("a = new Word(\"a\")\n    b = new Word(\"A\")", "hash codes differ");
    }

    @Test
    void aComparatorThatSubtractsOverflows() {
        assertThat(Laws.comparator(ints(), Integer::compare).seed(1).run().status())
                .isEqualTo(Status.PASSED);
        assertThat(Laws.comparator(ints(), (a, b) -> a - b).seed(1).run().counterexample())
                .containsExactly(0, Integer.MIN_VALUE);
        assertThat(Laws.comparator(ints(0, 1000), (a, b) -> Math.abs(a - b) < 2 ? 0 : a - b)
                        .seed(1)
                        .run()
                        .counterexample())
                .containsExactly(0, 1, 2);
    }
}
