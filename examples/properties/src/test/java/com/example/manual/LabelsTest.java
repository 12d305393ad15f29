package com.example.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.Duplicates;
import dev.gainsay.Trial;
import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Property;
import java.util.List;
import java.util.Set;

/** The snippets of docs/labels.md. */
class LabelsTest {
    @Property(seed = 1)
    void aSetLosesOnlyDuplicates(@ForAll List<Integer> list, Trial trial) {
        boolean shrinks = Set.copyOf(list).size() < list.size();
        trial.classify(list.isEmpty(), "empty");
        trial.cover(20, shrinks, "has a duplicate");
        trial.label("Sizes", list.size() < 10 ? "under 10" : "10 or more");
        assertEquals(Duplicates.byEveryPair(list), shrinks);
    }
}
