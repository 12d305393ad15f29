package dev.gainsay.agent.internal.sandbox;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The changeable parts of a small graph of objects, as they once were. */
final class ObjectGraphSnapshot {
    private static final int MAX_OBJECTS = 64;

    /** A larger collection is taken to be unchanged while its size is. */
    private static final int MAX_COMPARED = 32;

    private interface Part {
        void restore() throws IllegalAccessException;
    }

    private final List<Part> parts = new ArrayList<>();
    private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Queue<Object> pending = new ArrayDeque<>();

    private final ClassLoader side;

    private ObjectGraphSnapshot(ClassLoader side) {
        this.side = side;
    }

    /**
     * Null if nothing in the graph can change. Only the side's own objects are opened: a field that holds its class loader
     * leads into Gainsay itself.
     */
    static @Nullable ObjectGraphSnapshot of(Object root, ClassLoader side) {
        ObjectGraphSnapshot snapshot = new ObjectGraphSnapshot(side);
        snapshot.visit(root);
        while (!snapshot.pending.isEmpty()) {
            try {
                snapshot.capture(snapshot.pending.remove());
            } catch (IllegalAccessException | LinkageError | RuntimeException closed) {
                // That object is left as it is.
            }
        }
        return snapshot.parts.isEmpty() ? null : snapshot;
    }

    void restore() throws IllegalAccessException {
        for (Part part : parts) {
            part.restore();
        }
    }

    private void visit(@Nullable Object value) {
        if (value != null && !(value instanceof String) && visited.size() < MAX_OBJECTS && visited.add(value)) {
            pending.add(value);
        }
    }

    private void capture(Object value) throws IllegalAccessException {
        Class<?> type = value.getClass();
        if (type.isArray()) {
            captureArray(value);
        } else if (type.getClassLoader() != null) {
            captureFields(value);
        } else if (type.getName().contains("Immutable") || type.getName().contains("Unmodifiable")) {
            return;
        } else if (value instanceof Map<?, ?> map) {
            captureMap(map);
        } else if (value instanceof Collection<?> collection) {
            captureCollection(collection);
        } else if (value instanceof AtomicInteger atomic) {
            int saved = atomic.get();
            parts.add(() -> atomic.set(saved));
        } else if (value instanceof AtomicLong atomic) {
            long saved = atomic.get();
            parts.add(() -> atomic.set(saved));
        } else if (value instanceof AtomicBoolean atomic) {
            boolean saved = atomic.get();
            parts.add(() -> atomic.set(saved));
        } else if (value instanceof AtomicReference<?> atomic) {
            captureReference(atomic);
        } else if (value instanceof ThreadLocal<?> local) {
            parts.add(local::remove);
        } else if (value instanceof StringBuilder builder) {
            String saved = builder.toString();
            parts.add(() -> builder.replace(0, builder.length(), saved));
        }
    }

    private void captureFields(Object owner) throws IllegalAccessException {
        for (Class<?> type = owner.getClass(); type.getClassLoader() == side; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    Object saved = field.get(owner);
                    if (!field.getType().isPrimitive()) {
                        visit(saved);
                    }
                    if (!Modifier.isFinal(field.getModifiers())) {
                        parts.add(() -> field.set(owner, saved));
                    }
                }
            }
        }
    }

    private void captureArray(Object array) {
        int length = Array.getLength(array);
        if (length > 0 && length <= 1024) {
            Object saved = Array.newInstance(array.getClass().getComponentType(), length);
            System.arraycopy(array, 0, saved, 0, length);
            parts.add(() -> System.arraycopy(saved, 0, array, 0, length));
        }
    }

    private <T> void captureReference(AtomicReference<T> atomic) {
        T saved = atomic.get();
        visit(saved);
        parts.add(() -> atomic.set(saved));
    }

    private <K, V> void captureMap(Map<K, V> map) {
        List<K> keys = new ArrayList<>(map.keySet());
        List<V> values = new ArrayList<>(map.values());
        if (values.size() <= MAX_COMPARED) {
            values.forEach(this::visit);
        }
        parts.add(() -> {
            if (!isSame(map.values(), values)) {
                map.clear();
                for (int i = 0; i < keys.size(); i++) {
                    map.put(keys.get(i), values.get(i));
                }
            }
        });
    }

    private <T> void captureCollection(Collection<T> collection) {
        List<T> saved = new ArrayList<>(collection);
        parts.add(() -> {
            if (!isSame(collection, saved)) {
                collection.clear();
                collection.addAll(saved);
            }
        });
    }

    private static boolean isSame(Collection<?> now, List<?> saved) {
        if (now.size() != saved.size()) {
            return false;
        }
        Iterator<?> items = now.iterator();
        for (int i = 0; i < saved.size() && saved.size() <= MAX_COMPARED; i++) {
            if (items.next() != saved.get(i)) {
                return false;
            }
        }
        return true;
    }
}
