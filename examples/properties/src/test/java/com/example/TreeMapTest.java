package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Check;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Labelled examples show what a label really means, and a few examples are still no property. */
class TreeMapTest {
    private static final Gen<Map<Integer, Integer>> MAPS = Gens.maps(Gens.ints(), Gens.ints());

    /** The model is a sorted list of entries. */
    private static void insertsLikeASortedList(Map<Integer, Integer> before, int key, int value) {
        TreeMap tree = TreeMap.EMPTY;
        for (Map.Entry<Integer, Integer> entry : before.entrySet()) {
            tree = tree.insert(entry.getKey(), entry.getValue());
        }
        List<Map.Entry<Integer, Integer>> model = new ArrayList<>(before.entrySet());
        model.removeIf(entry -> entry.getKey() == key);
        model.add(Map.entry(key, value));
        model.sort(Map.Entry.comparingByKey());

        assertThat(tree.insert(key, value).entries()).isEqualTo(model);
    }

    private static String place(Set<Integer> keys, int key) {
        if (keys.stream().allMatch(other -> key < other)) {
            return "at start";
        } else if (keys.stream().allMatch(other -> key > other)) {
            return "at end";
        }
        return keys.contains(key) ? "update" : "in the middle";
    }

    private static Map<String, List<Object>> labelledExamples() {
        return Gainsay.property(trial -> {
                    Map<Integer, Integer> before = trial.draw(MAPS);
                    trial.label(place(before.keySet(), trial.draw(Gens.ints())));
                    trial.draw(Gens.ints());
                })
                .labelExamples()
                .seed(1)
                .run()
                .examples();
    }

    @Test
    void atStartWasReallyTheEmptyMap() {
        assertThat(labelledExamples())
                .containsEntry("at start", List.of(Map.of(), 0, 0))
                .containsEntry("at end", List.of(Map.of(0, 0), 1, 0))
                .containsEntry("update", List.of(Map.of(0, 0), 0, 0))
                .containsKey("in the middle");
    }

    @Test
    void theBugPassesThoseExamplesAndFailsTheProperty() {
        Check property = Gainsay.property(
                trial -> insertsLikeASortedList(trial.draw(MAPS), trial.draw(Gens.ints()), trial.draw(Gens.ints())));
        for (List<Object> example : labelledExamples().values()) {
            property = property.example(() -> example);
        }

        // An example that failed would be reported as it is, and this input is none of them.
        assertThat(property.seed(1).run().counterexample()).containsExactly(Map.of(0, 0), 0, 1);
    }
}
