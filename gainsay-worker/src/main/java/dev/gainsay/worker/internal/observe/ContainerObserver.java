package dev.gainsay.worker.internal.observe;

import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Element;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.worker.internal.observe.AccessPath.Step;
import dev.gainsay.worker.internal.observe.AccessPath.Template;
import dev.gainsay.worker.internal.observe.Observation.Form;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.lang.reflect.Method;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.Spliterator;
import org.jspecify.annotations.Nullable;

/** Looks into collections, maps, arrays and optionals for an {@link Observer}. */
final class ContainerObserver {
    /** A quick look hashes a container of up to so many plain values, and visits a few of any others. */
    private static final int QUICKLY_HASHED = 4096;

    private static final int QUICKLY_VISITED = 12;
    private static final int MOST_UNORDERED = 1 << 20;

    private static final Method LIST_GET = Members.method(List.class, "get", int.class);
    private static final Method MAP_GET = Members.method(Map.class, "get", Object.class);
    private static final Method TO_ARRAY = Members.method(Collection.class, "toArray");
    static final Accessor SIZE = Accessor.of(Collection.class, "size");
    private static final Accessor MAP_SIZE = Accessor.of(Map.class, "size");
    private static final Accessor ENTRIES = Accessor.of(Map.class, "entrySet");
    private static final Template LENGTH = new Template("%s.length", int.class);
    private static final Template CONTENT = new Template("%s.orElse(null)", Object.class);

    private final Observer observer;
    private final UnorderedElements unordered;

    ContainerObserver(Observer observer, Accessors accessors, Observer.Monitor monitor) {
        this.observer = observer;
        this.unordered = new UnorderedElements(observer, accessors, monitor);
    }

    /** What the container's own code throws passes through. */
    void lookInto(Object container, Part part) {
        if (container instanceof Optional<?> optional) {
            hash(container, part, optional.stream().toList(), true);
            see(optional.orElse(null), container, part, part.route().then(CONTENT, Optional.class, 2));
            return;
        }
        Collection<?> parts = PlainValues.parts(container);
        int size = container instanceof Map<?, ?> map ? map.size() : parts.size();
        observer.tryToChange(container, part, size == 0);
        if (size >= 0 && size <= QUICKLY_HASHED) {
            lookAtContent(container, part, parts, QUICKLY_HASHED);
        } else if (!(container instanceof Map) && isOrdered(container, parts)) {
            observer.putOff(() -> observer.lookAtSlices(
                    container, part, container instanceof Object[] ? SliceReader.ARRAY : SliceReader.ITERABLE));
        } else if (size > 0 && size <= MOST_UNORDERED) {
            observer.putOffReading(container, part, () -> lookAtContent(container, part, parts, MOST_UNORDERED));
        } else {
            observer.cut();
        }
        see(size, container, part, sizeOf(container, part.route()));
    }

    private static AccessPath sizeOf(Object container, AccessPath route) {
        if (container instanceof Object[]) {
            return route.then(LENGTH, Object[].class, 3);
        }
        return (container instanceof Map ? MAP_SIZE : SIZE).from(route);
    }

    private static boolean isOrdered(Object container, Collection<?> parts) {
        return parts instanceof List
                || container instanceof EnumMap
                || container instanceof EnumSet
                || parts.spliterator().hasCharacteristics(Spliterator.ORDERED);
    }

    private void lookAtContent(Object container, Part part, Collection<?> parts, int most) {
        List<?> elements = copy(container, parts, most);
        boolean ordered = isOrdered(container, parts);
        observer.countElements(elements.size());
        boolean plain = hash(container, part, elements, ordered);
        if (!plain && elements.size() > Observer.MOST_VALUES) {
            observer.cut();
            return;
        }
        // Also where the whole has been seen: one entry, such as a time, may keep that from replaying.
        boolean lookedUp = container instanceof Map
                && (!plain || elements.size() <= QUICKLY_VISITED)
                && lookUpValues(container, part, elements);
        AccessPath items = container instanceof Map ? ENTRIES.from(part.route()) : part.route();
        if (plain
                && ordered
                && observer.drewRandomNumbers()
                && !(container instanceof Map)
                && elements.size() <= QUICKLY_VISITED) {
            // One random element, such as a new id, would make the whole seem a matter of luck.
            lookAtElements(container, part, items, elements, 0);
        } else if (plain && !lookedUp) {
            lookAtPlainElements(container, part, elements, ordered);
        } else if (!plain && (ordered || elements.size() == 1)) {
            lookAtElements(container, part, items, elements, 0);
        } else if (!plain) {
            unordered.lookAt(elements, part.inner(container, items, false, null), lookedUp);
        }
    }

    /**
     * Their hash says nothing of the order of a set among them, or of whether that can be changed. Nor has it a counterpart
     * if the other side has an object in the place of one.
     */
    private void lookAtPlainElements(Object container, Part part, List<?> elements, boolean ordered) {
        Object sample = elements.isEmpty() ? null : elements.get(0);
        if (container instanceof Map
                && sample instanceof Map.Entry<?, ?> entry
                && PlainValues.isContainer(entry.getValue())
                && elements.size() <= QUICKLY_HASHED) {
            observer.putOff(() -> lookUpValues(container, part, elements));
        } else if (ordered && part.returned() && PlainValues.isContainer(sample)) {
            observer.putOff(() -> lookAtElements(container, part, part.route(), elements, 0));
        } else if (!(container instanceof Map) && (ordered || elements.size() == 1)) {
            observer.putOff(() -> lookAtElements(
                    container, part, part.route(), elements.subList(0, Math.min(elements.size(), QUICKLY_VISITED)), 0));
        }
    }

    /** Observes the content as one value, if that can be returned as it is. */
    private boolean hash(Object container, Part part, List<?> elements, boolean ordered) {
        PlainValues.Hashes hashes = PlainValues.elements(elements, 0);
        if (hashes != null) {
            Form form = form(container);
            observer.add(part, 1, Kind.VALUE, hashes.unordered(), form);
            Observation order = observer.add(part, 2, Kind.VALUE, hashes.ordered(), form);
            order.note = ordered || order.note != null ? order.note : Note.ORDER;
        }
        return hashes != null;
    }

    private static Form form(Object container) {
        if (SharedApi.isJdk(container.getClass()) || container instanceof Object[]) {
            return Form.AS_IS;
        }
        return container instanceof Map ? Form.MAP : Form.LIST;
    }

    /** The entries of a map that is not the JDK's may be reused or live, so they are read at once. */
    private static List<?> copy(Object container, Collection<?> parts, int most) {
        if (parts instanceof List<?> && form(container) == Form.AS_IS) {
            return parts instanceof RandomAccess ? (List<?>) parts : new ArrayList<>(parts);
        }
        List<Object> copy = new ArrayList<>();
        for (Iterator<?> each = parts.iterator(); each.hasNext() && copy.size() <= most; ) {
            Object part = each.next();
            copy.add(container instanceof Map ? new AbstractMap.SimpleEntry<>((Map.Entry<?, ?>) part) : part);
        }
        return copy;
    }

    /** Sees each value by its key, if all keys can be written as literals. */
    private boolean lookUpValues(Object map, Part part, List<?> entries) {
        for (Object entry : entries) {
            Object key = ((Map.Entry<?, ?>) entry).getKey();
            if (!(key instanceof String || key instanceof Integer || key instanceof Long)) {
                return false;
            }
        }
        int quick = Math.min(entries.size(), QUICKLY_VISITED);
        entries.subList(0, quick).forEach(entry -> lookUp(map, part, (Map.Entry<?, ?>) entry));
        if (quick < entries.size()) {
            observer.putOff(() -> entries.subList(quick, entries.size())
                    .forEach(entry -> lookUp(map, part, (Map.Entry<?, ?>) entry)));
        }
        return true;
    }

    private void lookUp(Object map, Part part, Map.Entry<?, ?> entry) {
        Object key = Objects.requireNonNull(entry.getKey());
        Step step = (value, printer) -> Call.on(value, MAP_GET, new Literal(key, key.getClass()));
        see(entry.getValue(), map, part, part.route().then(step, Map.class, PlainValues.scalar(key)));
    }

    /** Sees a few elements by their positions, and puts the rest off. */
    private void lookAtElements(Object container, Part part, AccessPath items, List<?> elements, int from) {
        Class<?> view = view(container);
        int to = Math.min(elements.size(), from + QUICKLY_VISITED);
        for (int i = from; i < to; i++) {
            see(
                    elements.get(i),
                    container,
                    part,
                    items.then(element(view, i), view, view.getName().hashCode() + i));
        }
        if (to < elements.size()) {
            observer.putOff(() -> lookAtElements(container, part, items, elements, to));
        }
    }

    private static Class<?> view(Object container) {
        if (container instanceof Object[]) {
            return Object[].class;
        }
        return container instanceof List ? List.class : Collection.class;
    }

    private static Step element(Class<?> view, int index) {
        return view == List.class
                ? (value, printer) -> Call.on(value, LIST_GET, new Literal(index, int.class))
                : (value, printer) -> new Element(view.isArray() ? value : Call.on(value, TO_ARRAY), index);
    }

    private void see(@Nullable Object value, Object container, Part part, AccessPath route) {
        observer.see(value, part.inner(container, route, false, null));
    }
}
