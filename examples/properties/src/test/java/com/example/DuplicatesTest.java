package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gainsay;
import dev.gainsay.Gens;
import dev.gainsay.Result;
import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Property;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A slow definition is the test of a fast one. */
class DuplicatesTest {
    @Test
    void comparingOnlyNeighboursMissesADuplicate() {
        Result result = Gainsay.agree(Gens.lists(Gens.ints()), Duplicates::byEveryPair, Duplicates::byNeighbours)
                .seed(1)
                .run();

        assertThat(result.counterexample()).containsExactly(List.of(0, 1, 0));
    }

    @Property
    void bothAgreeOnASortedList(@ForAll List<Integer> list) {
        Collections.sort(list);

        assertThat(Duplicates.byNeighbours(list)).isEqualTo(Duplicates.byEveryPair(list));
    }
}
