package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.tape.Span;
import java.lang.reflect.Array;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The plans for arrays, collections, maps and optionals. Collections are mutable and iterate in a stable order. */
public final class Containers {
    private static final List<Class<?>> COLLECTIONS = List.of(
            ArrayList.class,
            LinkedHashSet.class,
            TreeSet.class,
            LinkedList.class,
            ArrayDeque.class,
            PriorityQueue.class);
    private static final List<Class<?>> MAPS = List.of(LinkedHashMap.class, TreeMap.class, ConcurrentHashMap.class);

    private Containers() {}

    public static boolean isContainer(Class<?> type) {
        return type.isArray() || type == Optional.class || implementation(type).isPresent();
    }

    static Plan<?> plan(Shape shape, SizeRange extent, Deriver deriver) {
        Plan<?> element = deriver.plan(shape.argument(0));
        if (shape.raw() == Optional.class) {
            return OneOf.evenly(
                    Span.label(shape.toString()),
                    List.of(
                            MadeValue.of(Members.method(Optional.class, "empty")),
                            MadeValue.of(
                                    Members.method(Optional.class, "of", Object.class),
                                    deriver.plain(shape.argument(0)))));
        }
        Plan<? extends List<?>> elements = elements(shape.argument(0).raw(), element, extent, value -> value);
        if (shape.raw().isArray()) {
            return new Converted<>(elements, values -> toArray(shape.raw().getComponentType(), values), array -> array);
        }
        Class<?> type = implementation(shape.raw()).orElseThrow();
        if (Map.class.isAssignableFrom(type)) {
            return map(type, element, deriver.plan(shape.argument(1)), extent);
        } else if (type == ArrayList.class) {
            return new Converted<>(elements, values -> values, array -> ValueExprs.collection(type, array));
        }
        return MadeValue.of(
                Members.constructor(type, Collection.class),
                new Converted<>(elements, values -> values, ValueExprs::asList));
    }

    public static <T extends @Nullable Object> Plan<List<T>> list(Plan<T> element, SizeRange extent) {
        return list(element, extent, value -> value);
    }

    /** If its elements are to be distinct, that is by their keys. */
    public static <T extends @Nullable Object> Plan<List<T>> list(
            Plan<T> element, SizeRange extent, Function<? super T, ?> key) {
        return new Converted<>(
                elements(Object.class, element, extent, key),
                values -> values,
                array -> ValueExprs.collection(ArrayList.class, array));
    }

    public static <T extends @Nullable Object> Plan<Set<T>> set(Plan<T> element, SizeRange extent) {
        return new Converted<>(
                elements(Object.class, element, extent, value -> value),
                LinkedHashSet::new,
                array -> ValueExprs.collection(LinkedHashSet.class, array));
    }

    private static <T extends @Nullable Object> Plan<List<T>> elements(
            Class<?> component, Plan<T> element, SizeRange extent, Function<? super T, ?> key) {
        Sequence<T> sequence = new Sequence<>(component, element, extent.min(), extent.max());
        return extent.distinct() ? new Distinct<>(sequence, key) : sequence;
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

    public static Plan<?> map(Class<?> type, Plan<?> key, Plan<?> value, SizeRange extent) {
        Plan<?> entry = MadeValue.of(
                Members.constructor(AbstractMap.SimpleEntry.class, Object.class, Object.class), key, value);
        Converted<?, ?> filled = new Converted<>(
                elements(Map.Entry.class, entry, extent, each -> ((Map.Entry<?, ?>) each).getKey()),
                Containers::toMap,
                entries -> ValueExprs.map(
                        type,
                        ((Expr.ArrayOf) entries)
                                .elements().stream()
                                        .map(each -> ((Expr.Call) each).arguments())
                                        .toList()));
        MadeValue copy = MadeValue.of(Members.constructor(type, Map.class), filled);
        return new Converted<>(
                copy, map -> map, call -> ((Expr.Call) call).arguments().get(0));
    }

    private static Map<?, ?> toMap(List<?> entries) {
        Map<Object, Object> map = new LinkedHashMap<>();
        entries.forEach(entry -> map.put(((Map.Entry<?, ?>) entry).getKey(), ((Map.Entry<?, ?>) entry).getValue()));
        return map;
    }
}
