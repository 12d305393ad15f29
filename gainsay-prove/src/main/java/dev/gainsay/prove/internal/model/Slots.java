package dev.gainsay.prove.internal.model;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An array without bounds, all null at first. To the prover it is one table. */
public final class Slots {
    private Map<Integer, Object> values;

    Object get(int index) {
        return values == null ? null : values.get(index);
    }

    void set(int index, Object value) {
        values = values == null ? new HashMap<>() : values;
        values.put(index, value);
    }

    void copy(Slots other) {
        values = other.values == null ? null : new HashMap<>(other.values);
    }

    /** Fills the first slots with the elements that a given collection has now. */
    void fill(Object collection) {
        int index = 0;
        for (Object element : (Collection<?>) collection) {
            set(index++, element);
        }
    }

    /** Has the prover stop following the new objects in here, so that they can be moved to unknown places. */
    void share() {}

    /** Moves the elements as a sort has done so far. */
    void arrange(int sort) {
        Slots before = new Slots();
        before.copy(this);
        List<Integer> places = SortSteps.replay(sort).places();
        for (int i = 0; i < places.size(); i++) {
            set(i, before.get(places.get(i)));
        }
    }
}
