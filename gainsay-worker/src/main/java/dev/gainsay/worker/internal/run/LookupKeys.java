package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.expr.NameGuesses.Lookup;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the objects that a stub has found what a store's have: the values that they were looked up by, and an id each. */
final class LookupKeys {
    private static final String ID = "id";
    private static final int FIRST_ID = 1000;

    private LookupKeys() {}

    /** False if some object cannot be what was asked for. */
    static boolean write(Lookup lookup, @Nullable Object[] arguments, Collection<?> all) {
        Set<Object> ids = new HashSet<>();
        try {
            for (Object found : all) {
                if (found != null && !(writeKeys(found, lookup, arguments) && writeId(found, ids))) {
                    return false;
                }
            }
        } catch (IllegalAccessException | LinkageError unwritable) {
            return false;
        }
        return true;
    }

    /** Null if an object has none. */
    static @Nullable Object idOf(Object stored) {
        try {
            Field field = field(stored, ID);
            return field == null ? null : field.get(stored);
        } catch (IllegalAccessException | LinkageError unreadable) {
            return null;
        }
    }

    private static boolean writeKeys(Object found, Lookup lookup, @Nullable Object[] arguments)
            throws IllegalAccessException {
        List<String> open = new ArrayList<>();
        boolean fits = true;
        for (String criterion : lookup.criteria()) {
            String flag = criterion.replaceFirst("( is)? (true|false)$", "");
            if (flag.equals(criterion)) {
                open.add(criterion);
            } else {
                fits &= write(found, flag, criterion.endsWith("true"));
            }
        }
        if (!lookup.selects() && arguments.length == 1) {
            return fits && write(found, ID, arguments[0]);
        }
        int skipped = open.size() - arguments.length;
        for (int i = 0; skipped >= 0 && i < arguments.length; i++) {
            fits &= write(found, open.get(skipped + i), arguments[i]);
        }
        return fits;
    }

    /** The words of {@code property} name a field, or a path as {@code owner id} does. One of another type is left. */
    private static boolean write(Object found, String property, @Nullable Object value) throws IllegalAccessException {
        Field field = field(found, property.replace(" ", ""));
        int space = property.lastIndexOf(' ');
        if (field == null) {
            Field outer =
                    space < 0 ? null : field(found, property.substring(0, space).replace(" ", ""));
            if (outer == null || SharedApi.isJdk(outer.getType())) {
                return true;
            }
            Object part = outer.get(found);
            return part != null && write(part, property.substring(space + 1), value);
        } else if (value == null && (property.equals(ID) || field.getType().isPrimitive())) {
            return false;
        } else if (value != null && !Members.boxed(field.getType()).isInstance(value)) {
            return true;
        }
        Object held = field.get(found);
        if (held != value && !(isOfJdk(held) && Objects.equals(held, value))) {
            field.set(found, copy(value));
        }
        return true;
    }

    private static boolean isOfJdk(@Nullable Object value) {
        return value != null && SharedApi.isJdk(value.getClass());
    }

    /** What a store loads is equal to what it was asked for, and not that very object. */
    private static @Nullable Object copy(@Nullable Object value) {
        if (value instanceof Long number) {
            return number.longValue();
        } else if (value instanceof Integer number) {
            return number.intValue();
        }
        return value instanceof String text ? String.valueOf(text.toCharArray()) : value;
    }

    private static boolean writeId(Object found, Set<Object> taken) throws IllegalAccessException {
        Field field = field(found, ID);
        int next = FIRST_ID + taken.size();
        Object fresh = field == null
                ? null
                : Map.<Class<?>, Object>of(
                                Long.class,
                                (long) next,
                                Integer.class,
                                next,
                                String.class,
                                Integer.toString(next),
                                UUID.class,
                                new UUID(0, next))
                        .get(Members.boxed(field.getType()));
        if (field == null || fresh == null) {
            return true;
        }
        Object id = field.get(found);
        if (id != null && taken.add(id)) {
            return true;
        }
        field.set(found, fresh);
        return taken.add(fresh);
    }

    private static @Nullable Field field(Object found, String name) {
        return SharedApi.ancestors(found.getClass()).stream()
                .filter(type -> !SharedApi.isJdk(type))
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(field -> !Members.isStatic(field))
                .filter(field ->
                        field.getName().equalsIgnoreCase(name) || (name.equals(ID) && NameGuesses.isMarkedAsId(field)))
                .filter(Field::trySetAccessible)
                .findFirst()
                .orElse(null);
    }
}
