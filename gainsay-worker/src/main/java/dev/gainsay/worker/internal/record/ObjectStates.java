package dev.gainsay.worker.internal.record;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Chance;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks a short way into the project's objects, to tell a call that changed one from a call that only asked. */
final class ObjectStates {
    private static final int MOST_OBJECTS = 120;
    private static final int MOST_PRIMITIVES = 16_384;

    private final Set<String> own = ConcurrentHashMap.newKeySet();
    private final Map<Class<?>, List<Field>> fields = new HashMap<>();

    /**
     * What could be seen from one object.
     *
     * @param objects itself, and what it holds, the nearest first
     */
    record State(long hash, List<Object> objects) {
        boolean holds(Object value) {
            return objects.stream().anyMatch(each -> each == value);
        }
    }

    void addOwnClass(String name) {
        own.add(name);
    }

    boolean isOwn(Class<?> type) {
        return isOwn(type.getName());
    }

    boolean isOwn(String name) {
        return own.contains(name);
    }

    /** The instance fields that the project's classes give an object. */
    List<Field> fieldsOf(Class<?> type) {
        return fields.computeIfAbsent(
                type,
                any -> Stream.<Class<?>>iterate(type, this::isOwn, Class::getSuperclass)
                        .flatMap(each -> Stream.of(each.getDeclaredFields()))
                        .filter(field -> !Members.isStatic(field) && field.trySetAccessible())
                        .toList());
    }

    static @Nullable Object read(Field field, @Nullable Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    State of(Object root) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> objects = new ArrayList<>(List.of(root));
        seen.add(root);
        long hash = 0;
        for (int i = 0; i < objects.size(); i++) {
            for (Object part : partsOf(objects.get(i))) {
                boolean isPlain = part == null || ValueTerms.isLiteral(part);
                hash = Chance.mix(hash + (part != null && isPlain ? part.hashCode() : System.identityHashCode(part)));
                if (part != null && !isPlain && objects.size() < MOST_OBJECTS && seen.add(part)) {
                    objects.add(part);
                }
            }
        }
        return new State(hash, objects);
    }

    private List<@Nullable Object> partsOf(Object value) {
        List<@Nullable Object> parts = new ArrayList<>();
        if (value instanceof Object[] array) {
            Stream.of(array).limit(MOST_OBJECTS).forEach(parts::add);
        } else if (value.getClass().isArray()) {
            parts.add(Array.getLength(value) > MOST_PRIMITIVES ? 0 : Arrays.deepHashCode(new Object[] {value}));
        } else if (!ValueTerms.isOfJdk(value)) {
            fieldsOf(value.getClass()).forEach(field -> parts.add(read(field, value)));
        } else if (value instanceof Collection<?> items) {
            parts.add(items.size());
            items.stream().limit(MOST_OBJECTS).forEach(parts::add);
        } else if (value instanceof Map<?, ?> map) {
            parts.add(map.size());
            map.values().stream().limit(MOST_OBJECTS).forEach(parts::add);
        } else if (value instanceof CharSequence text) {
            parts.add(text.length());
        } else if (value instanceof Number counter) {
            parts.add(counter.longValue());
        }
        return parts;
    }
}
