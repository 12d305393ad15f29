package dev.gainsay.worker.internal.observe;

import dev.gainsay.worker.internal.scenario.SharedApi;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Asks a collection whether a caller can change it, and leaves it as it was. The printed attempts use null, the one
 * element that is of every type: a collection that refuses only that can still be changed.
 */
@SuppressWarnings("unchecked") // Only null, or an element that is there already, is put in.
final class Mutability {
    private static final Accessor ADD = attempt(Collection.class, "%s.add(null)", value -> {
        Collection<Object> collection = (Collection<Object>) value;
        if (collection.add(null)) {
            Object unused =
                    collection instanceof List<Object> list ? list.remove(list.size() - 1) : collection.remove(null);
        }
    });
    private static final Accessor SET = attempt(List.class, "%s.set(0, null)", value -> {
        List<Object> list = (List<Object>) value;
        list.set(0, list.get(0));
    });
    /** A view of a map's keys or values can only lose elements. */
    private static final Accessor CLEAR =
            attempt(Collection.class, "%s.clear()", value -> ((Collection<?>) value).removeIf(element -> false));

    private static final Accessor PUT = attempt(Map.class, "%s.put(null, null)", value -> {
        Map<Object, Object> map = (Map<Object, Object>) value;
        int size = map.size();
        Object displaced = map.put(null, null);
        Object unused = map.size() > size ? map.remove(null) : map.put(null, displaced);
    });

    private Mutability() {}

    /** The attempts that suit a container. Each throws {@link UnsupportedOperationException} or gives null. */
    static List<Accessor> attempts(Object container, boolean empty) {
        if (container instanceof Map) {
            return List.of(PUT);
        } else if (container instanceof List) {
            return empty ? List.of(ADD) : List.of(ADD, SET);
        } else if (container instanceof Collection) {
            return empty || !SharedApi.isJdk(container.getClass()) ? List.of(ADD) : List.of(CLEAR, ADD);
        }
        return List.of();
    }

    private static Accessor attempt(Class<?> view, String format, Consumer<Object> change) {
        return Accessor.template(view, format, void.class, container -> {
            if (!isAlwaysChangeable(container.getClass())) {
                tryTo(change, container);
            }
            return null;
        });
    }

    /** The JDK's public collections, such as {@code ArrayList}: its frozen ones are all hidden classes. */
    private static boolean isAlwaysChangeable(Class<?> type) {
        return SharedApi.isJdk(type) && Modifier.isPublic(type.getModifiers()) && !type.isMemberClass();
    }

    private static void tryTo(Consumer<Object> change, Object container) {
        try {
            change.accept(container);
        } catch (UnsupportedOperationException frozen) {
            throw frozen;
        } catch (RuntimeException refusedElement) {
            // It would take another.
        }
    }
}
