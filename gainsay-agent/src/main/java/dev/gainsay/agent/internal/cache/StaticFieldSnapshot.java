package dev.gainsay.agent.internal.cache;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All that can be reached from a static field at one moment. */
public final class StaticFieldSnapshot {
    private static final Pattern VALUES = Pattern.compile(
            "java\\.lang\\.(String|Boolean|Byte|Character|Short|Integer|Long|Float|Double|Class|Object)"
                    + "|java\\.math\\.(BigInteger|BigDecimal|MathContext)|java\\.time\\.(format\\.|temporal\\.)?(?!.*Builder)\\w+"
                    + "|java\\.util\\.(regex\\.Pattern|Locale|UUID|Currency|logging\\.Logger)|java\\.io\\.File|java\\.net\\.URI"
                    + "|sun\\.nio\\.(cs\\.[^$]*|fs\\.\\w+Path)|(org\\.slf4j|ch\\.qos\\.logback|org\\.apache\\.logging)\\..*Logger\\w*");

    private static final Pattern FROZEN = Pattern.compile(
            "java\\.util\\.(ImmutableCollections\\$(List|Set|Map)\\w+|Collections\\$(Empty|Singleton)\\w+)");
    private static final Pattern CONTAINERS = Pattern.compile(
            "java\\.util\\.((Linked|Identity)?Hash|Tree|(Regular|Jumbo)?Enum|Array|Linked|Arrays\\$Array"
                    + "|concurrent\\.(ConcurrentHash|CopyOnWriteArray)|Collections\\$Unmodifiable\\w*)(Map|Set|List|Deque|Collection)");

    private static final int MOST_PARTS = 20_000;

    private enum Kind {
        VALUE,
        FROZEN,
        CONTAINER,
        OBJECT,
        OPAQUE
    }

    private record Anatomy(Kind kind, List<Field> fields) {}

    private static final ClassValue<Anatomy> ANATOMIES = new ClassValue<>() {
        @Override
        protected Anatomy computeValue(Class<?> type) {
            return anatomy(type);
        }
    };

    /** Every reference in the order of the walk, and a copy of what is primitive. */
    private final List<@Nullable Object> parts = new ArrayList<>();

    private boolean mutable;
    private boolean opaque;

    public StaticFieldSnapshot(Field field) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        try {
            field.setAccessible(true);
            add(field, null);
            for (int i = 0; i < parts.size() && !opaque; i++) {
                Object part = parts.get(i);
                if (part != null && !(part instanceof Copy) && seen.add(part)) {
                    open(part);
                }
                opaque |= parts.size() > MOST_PARTS;
            }
        } catch (IllegalAccessException | RuntimeException | LinkageError e) {
            opaque = true;
        }
    }

    /** A primitive, or an array of them. */
    private record Copy(Object value) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Copy copy && Objects.deepEquals(value, copy.value);
        }

        @Override
        public int hashCode() {
            return value.getClass().hashCode();
        }
    }

    /** Whether some of it cannot be looked into. */
    public boolean isOpaque() {
        return opaque;
    }

    public boolean isMutable() {
        return mutable;
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isSame(StaticFieldSnapshot other) {
        boolean same = !opaque && !other.opaque && parts.size() == other.parts.size();
        for (int i = 0; same && i < parts.size(); i++) {
            Object part = parts.get(i);
            same = part == other.parts.get(i) || (part instanceof Copy && part.equals(other.parts.get(i)));
        }
        return same;
    }

    private void add(Field field, @Nullable Object holder) throws IllegalAccessException {
        mutable |= !Modifier.isFinal(field.getModifiers());
        parts.add(field.getType().isPrimitive() ? new Copy(field.get(holder)) : field.get(holder));
    }

    private void open(Object part) throws IllegalAccessException {
        if (part instanceof Object[] elements) {
            mutable |= elements.length > 0;
            parts.addAll(Arrays.asList(elements));
            return;
        } else if (part.getClass().isArray()) {
            int length = Array.getLength(part);
            mutable |= length > 0;
            Object copy = Array.newInstance(part.getClass().getComponentType(), length);
            System.arraycopy(part, 0, copy, 0, length);
            parts.add(new Copy(copy));
            return;
        }
        Anatomy anatomy = ANATOMIES.get(part.getClass());
        opaque |= anatomy.kind == Kind.OPAQUE;
        mutable |= anatomy.kind == Kind.CONTAINER;
        for (Field field : anatomy.fields) {
            add(field, part);
        }
        if (anatomy.kind == Kind.FROZEN || anatomy.kind == Kind.CONTAINER) {
            if (part instanceof Map<?, ?> map) {
                parts.addAll(map.keySet());
                parts.addAll(map.values());
            } else {
                parts.addAll((Collection<?>) part);
            }
            parts.add(new Copy(parts.size()));
        }
    }

    private static Anatomy anatomy(Class<?> type) {
        String name = type.getName();
        if (VALUES.matcher(name).matches() || (Enum.class.isAssignableFrom(type) && type.getClassLoader() == null)) {
            return new Anatomy(Kind.VALUE, List.of());
        } else if (FROZEN.matcher(name).matches()) {
            return new Anatomy(Kind.FROZEN, List.of());
        } else if (CONTAINERS.matcher(name).matches()) {
            return new Anatomy(Kind.CONTAINER, List.of());
        }
        List<Field> fields = new ArrayList<>();
        for (Class<?> each = type; each != null && each != Enum.class; each = each.getSuperclass()) {
            for (Field field : each.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    fields.add(field);
                }
            }
        }
        return fields.stream().allMatch(Field::trySetAccessible)
                ? new Anatomy(Kind.OBJECT, fields)
                : new Anatomy(Kind.OPAQUE, List.of());
    }
}
