package dev.gainsay.prove.internal.model;

import java.util.Objects;

/** The lists of {@code List.of} and {@code Stream.toList}. A call that would change one is left unknown. */
public final class FixedListModel extends ListModel {
    private final boolean takesNull;

    FixedListModel(boolean takesNull) {
        this.takesNull = takesNull;
    }

    public static Object of() {
        return new FixedListModel(false);
    }

    public static Object of(Object a) {
        return new FixedListModel(false).and(a);
    }

    public static Object of(Object a, Object b) {
        return new FixedListModel(false).and(a).and(b);
    }

    public static Object of(Object a, Object b, Object c) {
        return new FixedListModel(false).and(a).and(b).and(c);
    }

    public static Object of(Object a, Object b, Object c, Object d) {
        return new FixedListModel(false).and(a).and(b).and(c).and(d);
    }

    private FixedListModel and(Object element) {
        append(Objects.requireNonNull(element));
        return this;
    }

    /** The class of the exception depends on the size, and on the JDK. */
    public Object get(int index) {
        Primitives.require(index >= 0 && index < size, "may read past the end of an unmodifiable list");
        return slots.get(index);
    }

    @Override
    public boolean contains(@Key Object wanted) {
        return super.contains(takesNull ? wanted : Objects.requireNonNull(wanted));
    }
}
