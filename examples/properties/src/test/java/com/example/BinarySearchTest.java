package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Result;
import dev.gainsay.Trial;
import dev.gainsay.Virtual;
import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Property;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The overflow needs a list of over a billion elements, and this runs in a heap of 64 MB. */
class BinarySearchTest {
    static Gen<List<Integer>> huge() {
        return Virtual.indexLists(1, Integer.MAX_VALUE);
    }

    @Test
    void theSumOfLowAndHighOverflows() {
        Result result = Gainsay.forAll(huge(), list -> {
                    int last = list.size() - 1;
                    assertThat(BinarySearch.naive(list, last)).isEqualTo(last);
                })
                .seed(1)
                .run();

        assertThat(result.toString()).contains("Virtual.indexList(1073741825)", "IndexOutOfBoundsException");
    }

    @Property
    void theCorrectedSearchFindsEveryKey(@ForAll("huge") List<Integer> list, Trial trial) {
        int key = trial.draw(Gens.ints(0, list.size() - 1));

        assertThat(BinarySearch.corrected(list, key)).isEqualTo(key);
    }
}
