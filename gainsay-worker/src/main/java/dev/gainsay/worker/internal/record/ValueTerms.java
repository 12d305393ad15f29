package dev.gainsay.worker.internal.record;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import dev.gainsay.worker.internal.protocol.SeedTerm.Sort;
import dev.gainsay.worker.internal.record.MockWatcher.MockCall;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a value that is handed to the project's code: by how it was made where that is known, or else by its contents. */
final class ValueTerms {
    private static final int MOST_ELEMENTS = 64;
    private static final int DEEPEST = 6;

    private final TrackedObjects objects;
    private final ObjectStates states;
    private final MockWatcher mocks;
    private final BiConsumer<Object, MockCall> mockCalls;
    private final Queue<String> unsearched = new ConcurrentLinkedQueue<>();
    private final IdentityHashMap<Object, SeedTerm> constants = new IdentityHashMap<>();

    /** {@code mockCalls} is told of each call of a mock that has been described. */
    ValueTerms(TrackedObjects objects, ObjectStates states, MockWatcher mocks, BiConsumer<Object, MockCall> mockCalls) {
        this.objects = objects;
        this.states = states;
        this.mocks = mocks;
        this.mockCalls = mockCalls;
    }

    static boolean isOfJdk(Object value) {
        ClassLoader loader = value.getClass().getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    static boolean isLiteral(Object value) {
        return value instanceof String
                || (value instanceof Comparable
                        && isOfJdk(value)
                        && Members.unboxed(value.getClass()).isPrimitive());
    }

    /** Says that a class of the project may have constants from now on. */
    void initialising(String type) {
        unsearched.add(type);
    }

    SeedTerm of(@Nullable Object value) {
        return of(value, 0);
    }

    private SeedTerm of(@Nullable Object value, int depth) {
        if (value == null) {
            return SeedTerm.NULL;
        }
        TrackedObject tracked = objects.find(value);
        if (tracked != null) {
            noticeSetFields(tracked);
            return tracked.term();
        } else if (isLiteral(value)) {
            return JdkTerms.literal(value);
        } else if (value instanceof Class<?> type) {
            return SeedTerm.of(Sort.CLASS, type.getName(), "");
        } else if (value instanceof Enum<?> constant) {
            return SeedTerm.of(Sort.CONSTANT, constant.getDeclaringClass().getName(), constant.name());
        }
        SeedTerm term = depth > DEEPEST ? null : untracked(value, depth + 1);
        return term != null ? term : SeedTerm.of(Sort.UNKNOWN, value.getClass().getName(), "");
    }

    private @Nullable SeedTerm untracked(Object value, int depth) {
        Class<?> mocked = isOfJdk(value) ? null : mocks.watch(value, call -> mockCalls.accept(value, call));
        if (mocked != null) {
            return track(value, SeedTerm.of(Sort.MOCK, mocked.getName(), ""));
        } else if (states.isOwn(value.getClass())) {
            SeedTerm constant = constantThatHolds(value);
            return constant == null ? null : track(value, constant);
        }
        SeedTerm stream = isOfJdk(value) ? JdkTerms.ofStream(value) : null;
        if (stream != null) {
            return track(value, stream);
        }
        SeedTerm container = container(value, depth);
        if (container != null) {
            return container;
        }
        return isOfJdk(value) ? JdkTerms.of(value) : behindProxy(value, depth);
    }

    private SeedTerm track(Object value, SeedTerm origin) {
        return objects.add(value, objects.step(origin)).term();
    }

    /** Spring wraps a bean to add transactions or validation. The bean itself was made by a call that is known. */
    private @Nullable SeedTerm behindProxy(Object value, int depth) {
        if (!value.getClass().getName().contains("CGLIB$$")) {
            return null;
        }
        try {
            Object source = value.getClass().getMethod("getTargetSource").invoke(value);
            return of(source.getClass().getMethod("getTarget").invoke(source), depth);
        } catch (ReflectiveOperationException anotherSort) {
            return null;
        }
    }

    /** Hashed collections become linked ones, so that both sides iterate alike. */
    private @Nullable SeedTerm container(Object value, int depth) {
        if (value.getClass().isArray() && !(value instanceof byte[]) && !(value instanceof char[])) {
            Stream<Object> elements = IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i));
            return new SeedTerm(Sort.ARRAY, value.getClass().getName(), "", all(elements, depth));
        } else if (value instanceof Optional<?> optional) {
            return optional.isEmpty()
                    ? JdkTerms.call(Members.method(Optional.class, "empty"))
                    : JdkTerms.call(Members.method(Optional.class, "of", Object.class), of(optional.get(), depth));
        } else if (value instanceof Collection<?> items) {
            return JdkTerms.collection(collectionLike(items), all(items.stream(), depth));
        } else if (value instanceof Map<?, ?> map) {
            Stream<Object> parts =
                    map.entrySet().stream().flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()));
            return new SeedTerm(Sort.MAP, mapLike(map).getName(), "", all(parts, depth));
        }
        return null;
    }

    private List<SeedTerm> all(Stream<?> values, int depth) {
        return values.limit(MOST_ELEMENTS).map(value -> of(value, depth)).toList();
    }

    private static Class<?> collectionLike(Collection<?> items) {
        if (items instanceof Set) {
            return items instanceof SortedSet<?> sorted && sorted.comparator() == null
                    ? TreeSet.class
                    : LinkedHashSet.class;
        }
        return items instanceof Queue ? LinkedList.class : ArrayList.class;
    }

    private static Class<?> mapLike(Map<?, ?> map) {
        if (map instanceof Properties) {
            return Properties.class;
        }
        return map instanceof SortedMap<?, ?> sorted && sorted.comparator() == null
                ? TreeMap.class
                : LinkedHashMap.class;
    }

    private @Nullable SeedTerm constantThatHolds(Object value) {
        for (String name = unsearched.poll(); name != null; name = unsearched.poll()) {
            try {
                for (Field field : Class.forName(name, false, value.getClass().getClassLoader())
                        .getDeclaredFields()) {
                    int wanted = Modifier.PUBLIC | Modifier.STATIC | Modifier.FINAL;
                    if ((field.getModifiers() & wanted) == wanted && field.trySetAccessible()) {
                        constants.putIfAbsent(field.get(null), SeedTerm.of(Sort.CONSTANT, name, field.getName()));
                    }
                }
            } catch (ReflectiveOperationException | LinkageError uninitialised) {
                // Nobody has a value from it.
            }
        }
        return constants.get(value);
    }

    /**
     * Starts to watch the fields of a new object that a caller can meet with any value: public ones, those that are
     * annotated for injection or binding, and all of them if a library made the object empty, as a binder does.
     */
    void watchFields(TrackedObject made, boolean isBound) {
        for (Field field : states.fieldsOf(made.value.getClass())) {
            int modifiers = field.getModifiers();
            if (!Modifier.isFinal(modifiers)
                    && (isBound || Modifier.isPublic(modifiers) || field.getAnnotations().length > 0)) {
                made.openFields.put(field, ObjectStates.read(field, made.value));
            }
        }
    }

    /** Counts the fields as they are now as the work of the project's own code. */
    static void acceptFields(TrackedObject tracked) {
        tracked.openFields.replaceAll((field, before) -> ObjectStates.read(field, tracked.value));
    }

    /** Adds a step for each field that has been set since the project's code last had the object. */
    void noticeSetFields(TrackedObject tracked) {
        for (Field field :
                tracked.openFields.isEmpty() ? List.<Field>of() : states.fieldsOf(tracked.value.getClass())) {
            Object now = ObjectStates.read(field, tracked.value);
            Object before = tracked.openFields.getOrDefault(field, now);
            if (field.getType().isPrimitive() ? !Objects.equals(before, now) : before != now) {
                tracked.openFields.put(field, now);
                String owner = field.getDeclaringClass().getName();
                tracked.changedBy(objects.step(SeedTerm.of(Sort.SET, owner, field.getName(), tracked.term(), of(now))));
            }
        }
    }
}
