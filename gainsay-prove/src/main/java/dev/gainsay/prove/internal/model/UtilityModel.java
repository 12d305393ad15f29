package dev.gainsay.prove.internal.model;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Static methods of {@code Objects}, {@code String} and {@code Collections}. */
public final class UtilityModel {
    private UtilityModel() {}

    /** Such a value equals itself, so there is no need for the JDK's {@code ==}, which is not modelled on it. */
    public static boolean equals(@Key Object a, Object b) {
        return a == null ? b == null : a.equals(b);
    }

    public static String valueOf(Object value) {
        return value == null ? "null" : value.toString();
    }

    public static String join(CharSequence separator, Iterable<? extends CharSequence> elements) {
        Objects.requireNonNull(elements);
        JoinerModel joiner = new JoinerModel(separator);
        for (CharSequence element : elements) {
            joiner.add(element);
        }
        return joiner.toString();
    }

    public static void sort(List<Object> list) {
        list.sort(null);
    }

    public static void sort(List<Object> list, Comparator<Object> order) {
        list.sort(order);
    }
}
