package dev.gainsay.prove.internal.model;

import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The questions that can be put to a given collection, map or entry, which is the first parameter of each. */
public final class GivenModel {
    private GivenModel() {}

    public static int size(Collection<?> collection) {
        return Primitives.size(Primitives.moment(), collection);
    }

    public static boolean isEmpty(Collection<?> collection) {
        return size(collection) == 0;
    }

    public static boolean contains(Collection<?> collection, @Key Object element) {
        return Primitives.holds(collection, element);
    }

    public static Object iterator(Collection<?> collection) {
        return Walk.of(collection, Walk.ITERATOR);
    }

    public static Object stream(Collection<?> collection) {
        return new StreamModel(collection);
    }

    public static void forEach(Collection<?> collection, Consumer<Object> action) {
        Objects.requireNonNull(action);
        for (Iterator<Object> walk = Walk.of(collection, Walk.FOR_EACH); walk.hasNext(); ) {
            action.accept(walk.next());
        }
    }

    public static Object get(List<?> list, int index) {
        return index >= 0 && index < size(list)
                ? Primitives.element(Primitives.moment(), list, index)
                : Primitives.missing(list, index);
    }

    public static int size(Map<?, ?> map) {
        return Primitives.size(Primitives.moment(), map);
    }

    public static boolean isEmpty(Map<?, ?> map) {
        return size(map) == 0;
    }

    public static boolean containsKey(Map<?, ?> map, @Key Object key) {
        return Primitives.holds(map, key);
    }

    public static Object get(Map<?, ?> map, @Key Object key) {
        return getOrDefault(map, key, null);
    }

    public static Object getOrDefault(Map<?, ?> map, @Key Object key, Object otherwise) {
        return Primitives.holds(map, key) ? Primitives.value(map, key) : otherwise;
    }

    public static Object keySet(Map<?, ?> map) {
        return Primitives.keys(map);
    }

    public static Object values(Map<?, ?> map) {
        return Primitives.values(map);
    }

    public static Object entrySet(Map<?, ?> map) {
        return Primitives.entries(map);
    }

    public static void forEach(Map<?, ?> map, BiConsumer<Object, Object> action) {
        Objects.requireNonNull(action);
        for (Iterator<Object> walk = Walk.of(Primitives.entries(map), Walk.MAP_FOR_EACH); walk.hasNext(); ) {
            Object entry = Objects.requireNonNull(walk.next());
            action.accept(Primitives.entryKey(entry), Primitives.entryValue(entry));
        }
    }

    public static Object getKey(Map.Entry<?, ?> entry) {
        return Primitives.entryKey(entry);
    }

    public static Object getValue(Map.Entry<?, ?> entry) {
        return Primitives.entryValue(entry);
    }
}
