package dev.gainsay.internal.expr;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works back from a value to an expression for it, as far as the value's type shows how it was made. */
public final class ValueExprs {
    /** How the text of a value starts that has none of its own. */
    public static final String NO_TEXT = "an instance of ";

    private static final int MAX_DEPTH = 200;

    /** The objects being described, so that one that contains itself ends. */
    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());

    private ValueExprs() {}

    /** An expression for an equal value. What cannot be worked back is {@link Expr.Opaque}, with its own text. */
    public static Expr of(@Nullable Object value) {
        return new ValueExprs().describe(value);
    }

    /** {@code new ArrayList<>(Arrays.asList(…))}, or the same for another collection. */
    public static Expr collection(Class<?> type, Expr array) {
        return Expr.Call.of(Members.constructor(type, Collection.class), asList(array));
    }

    public static Expr asList(Expr array) {
        return Expr.Call.of(Members.method(Arrays.class, "asList", Object[].class), array);
    }

    /** A map that is filled with the given keys and values, each a list of two. */
    public static Expr map(Class<?> type, List<List<Expr>> entries) {
        Expr empty = Expr.Call.of(Members.constructor(type));
        Expr.Local map = new Expr.Local(type, empty, null);
        Method put = Members.method(Map.class, "put", Object.class, Object.class);
        entries.forEach(entry -> map.steps().add(new Expr.Call(put, map, entry)));
        return entries.isEmpty() ? empty : map;
    }

    /** A value's own text, without the identity hash that would differ from run to run. */
    public static String text(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        Class<?> type = value.getClass();
        try {
            String text = value.toString();
            boolean inherited = Members.method(type, "toString").getDeclaringClass() == Object.class;
            return !inherited ? String.valueOf(text) : type.isHidden() ? "a lambda" : NO_TEXT + type.getTypeName();
        } catch (RuntimeException | StackOverflowError e) {
            return NO_TEXT + type.getTypeName() + ", whose toString throws "
                    + e.getClass().getSimpleName();
        }
    }

    private Expr describe(@Nullable Object value) {
        if (value == null) {
            return new Expr.Literal(null, Object.class);
        }
        Class<?> type = Members.unboxed(value.getClass());
        if (type.isPrimitive() || type == String.class || type == Class.class) {
            return new Expr.Literal(value, type);
        } else if (value instanceof SelfDescribing described) {
            return described.expression();
        } else if (open.size() > MAX_DEPTH || !open.add(value)) {
            return new Expr.Opaque("...", type);
        }
        Expr expr;
        try {
            expr = composite(value, type);
        } catch (ReflectiveOperationException | java.lang.reflect.InaccessibleObjectException closed) {
            expr = null;
        }
        open.remove(value);
        return expr != null ? expr : new Expr.Opaque(text(value), type);
    }

    private @Nullable Expr composite(Object value, Class<?> type) throws ReflectiveOperationException {
        boolean ofJdk = type.getName().startsWith("java.util.");
        if (value instanceof Enum<?> constant) {
            return new Expr.Read(constant.getDeclaringClass().getField(constant.name()), null);
        } else if (type.isArray()) {
            return new Expr.ArrayOf(
                    type, all(IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i))));
        } else if (type.isRecord()) {
            return record(value, type);
        } else if (value instanceof Optional<?> optional) {
            return optional.isEmpty()
                    ? Expr.Call.of(Members.method(type, "empty"))
                    : Expr.Call.of(Members.method(type, "of", Object.class), describe(optional.get()));
        } else if (ofJdk
                && value instanceof Collection<?> items
                && !(value instanceof SortedSet<?> sorted && sorted.comparator() != null)) {
            return collection(collectionType(items), new Expr.ArrayOf(Object[].class, all(items.stream())));
        } else if (ofJdk
                && value instanceof Map<?, ?> map
                && !(value instanceof SortedMap<?, ?> sorted && sorted.comparator() != null)) {
            return map(
                    value instanceof SortedMap ? TreeMap.class : LinkedHashMap.class,
                    map.entrySet().stream()
                            .map(entry -> all(Stream.of(entry.getKey(), entry.getValue())))
                            .toList());
        } else if (ofJdk && value instanceof Map.Entry<?, ?> entry) {
            return new Expr.Call(
                    Members.constructor(java.util.AbstractMap.SimpleEntry.class, Object.class, Object.class),
                    null,
                    all(Stream.of(entry.getKey(), entry.getValue())));
        }
        return JdkExprs.of(value);
    }

    private static Class<?> collectionType(Collection<?> items) {
        if (items instanceof Set) {
            return items instanceof SortedSet ? TreeSet.class : LinkedHashSet.class;
        }
        return items instanceof ArrayDeque
                ? ArrayDeque.class
                : items instanceof Queue && items instanceof List ? LinkedList.class : ArrayList.class;
    }

    /** Null if the constructor does not give the components back, as when it scales or refuses them. */
    private @Nullable Expr record(Object value, Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = Members.canonicalConstructor(type);
        constructor.setAccessible(true);
        Object[] components = components(value);
        return Arrays.deepEquals(components, components(constructor.newInstance(components)))
                ? new Expr.Call(constructor, null, all(Stream.of(components)))
                : null;
    }

    /** What a record holds, in order. */
    public static Object[] components(Object record) throws ReflectiveOperationException {
        List<Object> values = new ArrayList<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            component.getAccessor().setAccessible(true);
            values.add(component.getAccessor().invoke(record));
        }
        return values.toArray();
    }

    private List<Expr> all(Stream<?> values) {
        return values.map(this::describe).toList();
    }
}
