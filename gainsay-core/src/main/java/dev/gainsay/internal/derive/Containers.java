package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Span;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The plans for arrays, collections, maps and optionals. Collections are mutable and iterate in a stable order. */
final class Containers {
    private static final List<Class<?>> COLLECTIONS = List.of(
            ArrayList.class,
            LinkedHashSet.class,
            TreeSet.class,
            LinkedList.class,
            ArrayDeque.class,
            PriorityQueue.class);
    private static final List<Class<?>> MAPS = List.of(LinkedHashMap.class, TreeMap.class, ConcurrentHashMap.class);
    private static final Method AS_LIST = Members.method(Arrays.class, "asList", Object[].class);
    private static final Method PUT = Members.method(Map.class, "put", Object.class, Object.class);

    private Containers() {}

    static boolean isContainer(Class<?> type) {
        return type.isArray() || type == Optional.class || implementation(type).isPresent();
    }

    static @Nullable Plan<?> plan(Shape shape, Deriver deriver) {
        if (!isContainer(shape.raw())) {
            return null;
        }
        Plan<?> element = deriver.plan(shape.argument(0));
        if (shape.raw() == Optional.class) {
            return OneOf.evenly(
                    Span.label(shape.toString()),
                    List.of(
                            Made.of(Members.method(Optional.class, "empty")),
                            Made.of(
                                    Members.method(Optional.class, "of", Object.class),
                                    deriver.plain(shape.argument(0)))));
        }
        Sequence<?> elements = new Sequence<>(shape.argument(0).raw(), element, 0, Integer.MAX_VALUE);
        if (shape.raw().isArray()) {
            return new Converted<>(elements, values -> toArray(shape.raw().getComponentType(), values), array -> array);
        }
        Class<?> type = implementation(shape.raw()).orElseThrow();
        if (Map.class.isAssignableFrom(type)) {
            return map(type, element, deriver.plan(shape.argument(1)));
        }
        return Made.of(
                Members.constructor(type, Collection.class),
                new Converted<>(elements, values -> values, array -> Expr.Call.of(AS_LIST, array)));
    }

    private static Optional<Class<?>> implementation(Class<?> type) {
        List<Class<?>> candidates = Iterable.class.isAssignableFrom(type)
                ? COLLECTIONS
                : Map.class.isAssignableFrom(type) ? MAPS : List.of();
        return candidates.stream().filter(type::isAssignableFrom).findFirst();
    }

    private static Object toArray(Class<?> component, List<?> values) {
        Object array = Array.newInstance(component, values.size());
        for (int i = 0; i < values.size(); i++) {
            Array.set(array, i, values.get(i));
        }
        return array;
    }

    private static Plan<?> map(Class<?> type, Plan<?> key, Plan<?> value) {
        Plan<?> entry = Made.of(
                Members.constructor(java.util.AbstractMap.SimpleEntry.class, Object.class, Object.class), key, value);
        Converted<?, ?> filled = new Converted<>(
                new Sequence<>(Map.Entry.class, entry, 0, Integer.MAX_VALUE), Containers::toMap, entries -> {
                    Expr empty = Expr.Call.of(Members.constructor(type));
                    Expr.Local map = new Expr.Local(type, empty, null);
                    for (Expr each : ((Expr.ArrayOf) entries).elements()) {
                        map.steps().add(new Expr.Call(PUT, map, ((Expr.Call) each).arguments()));
                    }
                    return map.steps().isEmpty() ? empty : map;
                });
        Made copy = Made.of(Members.constructor(type, Map.class), filled);
        return new Converted<>(
                copy, map -> map, call -> ((Expr.Call) call).arguments().get(0));
    }

    private static Map<?, ?> toMap(List<?> entries) {
        Map<Object, Object> map = new LinkedHashMap<>();
        entries.forEach(entry -> map.put(((Map.Entry<?, ?>) entry).getKey(), ((Map.Entry<?, ?>) entry).getValue()));
        return map;
    }
}
