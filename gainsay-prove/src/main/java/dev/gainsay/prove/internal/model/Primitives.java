package dev.gainsay.prove.internal.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the models cannot say in Java. The prover has a formula for each of these methods, and never reads their
 * bodies, which say what they mean in a real run.
 *
 * <p>A <em>given</em> collection is one whose contents the prover does not follow. What it holds is an unknown function
 * of a <em>moment</em>, which moves on at each call that is not entered.
 */
public final class Primitives {
    private static final List<Object> NUMBERED = new ArrayList<>();
    private static final Map<Object, Integer> NUMBERS = new HashMap<>();

    private Primitives() {}

    /** A number that equal keys share, and no others. */
    static synchronized int number(Object key) {
        return NUMBERS.computeIfAbsent(key, any -> {
            NUMBERED.add(key);
            return NUMBERED.size() - 1;
        });
    }

    static synchronized Object numbered(int number) {
        return NUMBERED.get(number);
    }

    /** A number for the class of a string or a box. */
    static int classOf(Object key) {
        return number(key.getClass());
    }

    /** A number for a history and one more step. */
    static int then(int history, int step) {
        return number(List.of(history, step));
    }

    static int moment() {
        return 0;
    }

    /** Moves on whenever a given collection may have been changed, other than by a collaborator. */
    static int edits(Object collection) {
        return 0;
    }

    /** A moment for a walk whose collection may have been changed under it. Anything may come of that, a throw too. */
    static int disturb(int moment, int step, Object collection) {
        return then(moment, step);
    }

    /** The same collection, as a given one. */
    static Object given(Object collection) {
        return collection;
    }

    static int size(int moment, Object container) {
        return container instanceof Map<?, ?> map ? map.size() : ((Collection<?>) container).size();
    }

    static Object element(int moment, Object collection, int index) {
        return ((Collection<?>) collection).toArray()[index];
    }

    /** Throws whatever a list does for an index that it lacks. */
    static Object missing(List<?> list, int index) {
        return list.get(index);
    }

    /** Whether a map has a key, or a collection an element. It may throw instead, as many do for null. */
    static boolean holds(Object container, Object key) {
        return container instanceof Map<?, ?> map ? map.containsKey(key) : ((Collection<?>) container).contains(key);
    }

    /** The value of a key that a map has. */
    static Object value(Map<?, ?> map, Object key) {
        return map.get(key);
    }

    static Object keys(Map<?, ?> map) {
        return map.keySet();
    }

    static Object values(Map<?, ?> map) {
        return map.values();
    }

    static Object entries(Map<?, ?> map) {
        return map.entrySet();
    }

    static Object entryKey(Object entry) {
        return ((Map.Entry<?, ?>) entry).getKey();
    }

    static Object entryValue(Object entry) {
        return ((Map.Entry<?, ?>) entry).getValue();
    }

    /** Ends the model, so that nothing is proved of a run that can get here. */
    static void require(boolean modelled, String deed) {
        if (!modelled) {
            throw new UnsupportedOperationException("Not modelled: " + deed);
        }
    }
}
