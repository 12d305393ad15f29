package dev.gainsay.prove.internal.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A {@code Collector}, and the common ones of {@code Collectors}. */
@SuppressWarnings("unchecked") // each container is the one that its own collector started
public final class CollectorModel {
    final Supplier<Object> start;
    final BiConsumer<Object, Object> add;
    final UnaryOperator<Object> finish;

    private CollectorModel(Supplier<Object> start, BiConsumer<Object, Object> add, UnaryOperator<Object> finish) {
        this.start = start;
        this.add = add;
        this.finish = finish;
    }

    private static CollectorModel intoMap(BiConsumer<Map<Object, Object>, Object> add) {
        return new CollectorModel(
                HashMap::new, (map, element) -> add.accept((Map<Object, Object>) map, element), map -> map);
    }

    public static CollectorModel toCollection(Supplier<Object> start) {
        return new CollectorModel(start, (all, element) -> ((Collection<Object>) all).add(element), all -> all);
    }

    public static CollectorModel toList() {
        return toCollection(ArrayList::new);
    }

    public static CollectorModel toSet() {
        return toCollection(HashSet::new);
    }

    public static CollectorModel toMap(Function<Object, Object> keys, Function<Object, Object> values) {
        return intoMap((map, element) -> {
            if (map.putIfAbsent(keys.apply(element), Objects.requireNonNull(values.apply(element))) != null) {
                throw new IllegalStateException();
            }
        });
    }

    public static CollectorModel toMap(
            Function<Object, Object> keys, Function<Object, Object> values, BinaryOperator<Object> merger) {
        return intoMap((map, element) -> map.merge(keys.apply(element), values.apply(element), merger));
    }

    public static CollectorModel groupingBy(Function<Object, Object> keys) {
        return intoMap((map, element) -> {
            Object group = map.computeIfAbsent(Objects.requireNonNull(keys.apply(element)), key -> new ArrayList<>());
            ((List<Object>) group).add(element);
        });
    }

    public static CollectorModel joining(CharSequence separator) {
        return joining(separator, "", "");
    }

    public static CollectorModel joining(CharSequence separator, CharSequence prefix, CharSequence suffix) {
        return new CollectorModel(
                () -> new JoinerModel(separator, prefix, suffix),
                (joiner, element) -> ((JoinerModel) joiner).add((CharSequence) element),
                Object::toString);
    }
}
