package dev.gainsay.prove.internal.model;

/** {@code HashSet}, and with its two subclasses {@code LinkedHashSet} and {@code TreeSet}. */
public class SetModel {
    private final MapModel map;

    public SetModel() {
        this(new MapModel());
    }

    private SetModel(MapModel map) {
        this.map = map;
    }

    public int size() {
        return map.size();
    }

    public boolean isEmpty() {
        return map.isEmpty();
    }

    public boolean contains(@Key Object element) {
        return map.containsKey(element);
    }

    public boolean add(@Key Object element) {
        return !map.containsKey(element) && map.put(element, "") == null;
    }

    public boolean remove(@Key Object element) {
        return map.remove(element) != null;
    }

    /** {@code LinkedHashSet}. */
    public static final class Linked extends SetModel {
        public Linked() {
            super(new MapModel.Linked());
        }
    }

    /** {@code TreeSet}. */
    public static final class Sorted extends SetModel {
        public Sorted() {
            super(new MapModel.Sorted());
        }
    }
}
