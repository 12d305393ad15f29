package dev.gainsay.prove.internal.model;

import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;

/** {@code HashMap}, and with its two subclasses {@code LinkedHashMap} and {@code TreeMap}. */
public class MapModel {
    private static final int PUT = 0;
    private static final int COMPUTED = 1;
    private static final int REMOVED = 2;

    private final Slots values = new Slots();

    /** Marks the keys whose value is null. It is left alone until there is one, so that most loops never touch it. */
    private final Slots nulls = new Slots();

    private boolean hadNull;
    private int size;

    /**
     * All that was done to a hash table, from which the order of its keys follows. It differs between {@code put} and
     * {@code merge}, which add at opposite ends of a bucket and grow the table at different times.
     */
    private int layout;

    private transient int changes;

    public MapModel() {}

    public MapModel(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException();
        }
        layout = Primitives.then(-1, capacity);
    }

    /** The slot of a key, unless the map refuses it. */
    int slot(Object key) {
        return Primitives.number(key);
    }

    /** Notes a call that may rearrange the keys. */
    void note(int how, int slot) {
        layout = Primitives.then(Primitives.then(layout, how), slot);
    }

    /** Notes that a key has come or gone. */
    void resized(Object key, int slot) {}

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean containsKey(@Key Object key) {
        return has(slot(key));
    }

    public Object get(@Key Object key) {
        return values.get(slot(key));
    }

    public Object getOrDefault(@Key Object key, Object otherwise) {
        int slot = slot(key);
        return has(slot) ? values.get(slot) : otherwise;
    }

    public Object put(@Key Object key, Object value) {
        int slot = slot(key);
        Object before = values.get(slot);
        note(PUT, slot);
        store(key, slot, value);
        return before;
    }

    public Object putIfAbsent(@Key Object key, Object value) {
        Object before = get(key);
        return before == null ? put(key, value) : before;
    }

    public Object remove(@Key Object key) {
        int slot = slot(key);
        Object before = values.get(slot);
        if (has(slot)) {
            note(REMOVED, slot);
            resized(key, slot);
            size--;
            changes++;
            values.set(slot, null);
            if (hadNull) {
                nulls.set(slot, null);
            }
        }
        return before;
    }

    public Object computeIfAbsent(@Key Object key, Function<Object, Object> maker) {
        Objects.requireNonNull(maker);
        int slot = slot(key);
        note(COMPUTED, slot);
        Object value = values.get(slot);
        if (value == null) {
            int before = changes;
            value = maker.apply(key);
            Primitives.require(changes == before, "changes a map while it computes a value");
            if (value != null) {
                store(key, slot, value);
            }
        }
        return value;
    }

    public Object merge(@Key Object key, Object value, BiFunction<Object, Object, Object> merger) {
        Objects.requireNonNull(value);
        Objects.requireNonNull(merger);
        int slot = slot(key);
        note(COMPUTED, slot);
        Object present = values.get(slot);
        int before = changes;
        Object merged = present == null ? value : merger.apply(present, value);
        Primitives.require(changes == before, "changes a map while it computes a value");
        if (merged == null) {
            remove(key);
        } else {
            store(key, slot, merged);
        }
        return merged;
    }

    private boolean has(int slot) {
        return values.get(slot) != null || (hadNull && nulls.get(slot) != null);
    }

    private void store(Object key, int slot, Object value) {
        if (!has(slot)) {
            resized(key, slot);
            size++;
        }
        changes++;
        values.set(slot, value);
        if (value == null) {
            hadNull = true;
            nulls.set(slot, "");
        }
    }

    /** Its order is that in which its keys came, however they did. */
    public static final class Linked extends MapModel {
        private int order;

        public Linked() {}

        @Override
        void note(int how, int slot) {}

        @Override
        void resized(Object key, int slot) {
            order = Primitives.then(order, slot);
        }
    }

    /** In natural order, with strings or boxes for keys. */
    public static final class Sorted extends MapModel {
        private int keyClass;

        public Sorted() {}

        @Override
        int slot(Object key) {
            int type = Primitives.classOf(Objects.requireNonNull(key));
            if (!isEmpty() && type != keyClass) {
                throw new ClassCastException();
            }
            return super.slot(key);
        }

        @Override
        void note(int how, int slot) {}

        @Override
        void resized(Object key, int slot) {
            keyClass = Primitives.classOf(key);
        }

        /** What this and the next do with a null value differs between JDKs. */
        @Override
        public Object putIfAbsent(@Key Object key, Object value) {
            Primitives.require(get(key) != null || !containsKey(key), "may find null in a sorted map");
            return super.putIfAbsent(key, value);
        }

        @Override
        public Object computeIfAbsent(@Key Object key, Function<Object, Object> maker) {
            Objects.requireNonNull(maker);
            Primitives.require(key != null, "may give a sorted map a null key");
            Primitives.require(get(key) != null || !containsKey(key), "may find null in a sorted map");
            return super.computeIfAbsent(key, maker);
        }
    }
}
