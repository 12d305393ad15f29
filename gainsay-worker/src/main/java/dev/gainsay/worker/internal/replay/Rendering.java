package dev.gainsay.worker.internal.replay;

import dev.gainsay.internal.expr.Literals;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a value that an example returned. A set or map that promises no order is sorted, so that it reads the same every time. */
final class Rendering {
    private Rendering() {}

    /** With literals for its leaves. */
    static String forReader(@Nullable Object value) {
        return render(value, Rendering::leaf);
    }

    /** As the generated regression tests write it. */
    static String plain(@Nullable Object value) {
        return render(value, String::valueOf);
    }

    private static String leaf(Object value) {
        if (value instanceof Byte || value instanceof Short) {
            return value.toString();
        } else if (value instanceof Double || value instanceof Float) {
            return value + (value instanceof Float ? "f" : "");
        } else if (value instanceof Integer || value instanceof Long) {
            return value + (value instanceof Long ? "L" : "");
        }
        return value instanceof CharSequence
                ? Literals.of(value.toString())
                : value instanceof Character ? Literals.of(value) : escaped(value.toString());
    }

    private static String escaped(String text) {
        String literal = Literals.of(text);
        return literal.substring(1, literal.length() - 1);
    }

    private static String render(@Nullable Object value, Function<Object, String> leaf) {
        if (value == null) {
            return "null";
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return render(entry.getKey(), leaf) + "=" + render(entry.getValue(), leaf);
        } else if (value instanceof Optional<?> optional) {
            return "Optional" + render(optional.stream().toList(), leaf);
        } else if (value instanceof Map<?, ?> map) {
            return render(map.entrySet(), leaf);
        } else if (value.getClass().isArray()) {
            return render(
                    IntStream.range(0, Array.getLength(value))
                            .mapToObj(i -> Array.get(value, i))
                            .toList(),
                    leaf);
        } else if (value instanceof Collection<?> items) {
            Stream<String> texts = items.stream().map(item -> render(item, leaf));
            boolean salted = items instanceof Set && items.getClass().getName().contains("ImmutableCollections");
            return (salted ? texts.sorted() : texts).collect(Collectors.joining(", ", "[", "]"));
        }
        return leaf.apply(value);
    }
}
