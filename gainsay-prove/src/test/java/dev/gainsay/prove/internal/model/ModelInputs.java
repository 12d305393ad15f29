package dev.gainsay.prove.internal.model;

import dev.gainsay.Gens;
import dev.gainsay.Trial;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;

/** Small elements, and the JDK's many kinds of collection and map that hold them. */
@SuppressWarnings("JdkObsolete") // a linked list is one more kind
final class ModelInputs {
    static final List<Object> ELEMENTS = Arrays.asList("a", "b", "", null, "ab", 1, 2);

    private ModelInputs() {}

    static Object value(Trial trial, Class<?> type) {
        if (type == int.class) {
            return trial.draw(Gens.uniformInts(-1, 3));
        } else if (type == CharSequence.class) {
            return trial.draw(Gens.among(List.of(",", "", "<>")));
        } else if (type == Map.class) {
            return map(trial);
        } else if (type == Map.Entry.class) {
            return new AbstractMap.SimpleEntry<>(element(trial), element(trial));
        } else if (type == List.class) {
            return Collections.unmodifiableList(new LinkedList<>(elements(trial)));
        }
        return type == Object.class ? element(trial) : collection(trial);
    }

    static Object element(Trial trial) {
        return ELEMENTS.get(trial.draw(Gens.uniformInts(0, ELEMENTS.size() - 1)));
    }

    static List<Object> elements(Trial trial) {
        int kinds = trial.draw(Gens.among(List.of(2, 4, ELEMENTS.size() - 1)));
        return trial.draw(Gens.lists(Gens.uniformInts(0, kinds), 0, 5)).stream()
                .map(ELEMENTS::get)
                .toList();
    }

    static Collection<Object> collection(Trial trial) {
        List<Object> all = elements(trial);
        List<Object> texts = all.stream().filter(String.class::isInstance).toList();
        return switch (trial.draw(Gens.uniformInts(0, 7))) {
            case 0 -> new ArrayList<>(all);
            case 1 -> new LinkedList<>(all);
            case 2 -> new HashSet<>(all);
            case 3 -> Arrays.asList(all.toArray());
            case 4 -> new TreeSet<>(texts);
            case 5 -> new ArrayDeque<>(texts);
            case 6 -> new PriorityQueue<>(texts);
            default -> List.copyOf(texts);
        };
    }

    private static Map<Object, Object> map(Trial trial) {
        Map<Object, Object> all = new LinkedHashMap<>();
        elements(trial).forEach(key -> all.put(key, element(trial)));
        int kind = trial.draw(Gens.uniformInts(0, 4));
        if (kind > 1) {
            all.entrySet().removeIf(entry -> !(entry.getKey() instanceof String) || entry.getValue() == null);
        }
        return switch (kind) {
            case 0 -> all;
            case 1 -> new HashMap<>(all);
            case 2 -> new TreeMap<>(all);
            case 3 -> new java.util.concurrent.ConcurrentHashMap<>(all);
            default -> Map.copyOf(all);
        };
    }
}
