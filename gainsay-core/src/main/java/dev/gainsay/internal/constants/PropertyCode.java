package dev.gainsay.internal.constants;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.trial.Frames;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a property's code starts: its method or lambdas, and the objects that they hold.
 *
 * <p>Nothing here depends on who runs the property, or a seed would not repeat a search.
 */
public final class PropertyCode {
    private static final int MAX_OBJECTS = 200;
    private static final int MAX_DEPTH = 6;

    private final @Nullable Method method;
    private final List<@Nullable Object> objects;

    /** Only its stack matters: a lambda's class does not say which of its host's lambdas it is. */
    private final Throwable statedAt = new Throwable();

    private PropertyCode(@Nullable Method method, @Nullable Object... objects) {
        this.method = method;
        this.objects = Arrays.asList(objects);
    }

    /** The code of lambdas or other functions, for a property that is being stated now. */
    public static PropertyCode ofFunctions(Object... functions) {
        return new PropertyCode(null, functions);
    }

    public static PropertyCode ofMethod(Method method, @Nullable Object instance) {
        return new PropertyCode(method, instance);
    }

    /** The constants of this code and of what it calls. There are none where class files cannot be read. */
    public CodeConstants constants() {
        CallWalk walk = new CallWalk();
        if (method != null) {
            walk.startAt(method);
        }
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object object : objects) {
            visit(object, 0, seen, walk);
        }
        return walk.finish();
    }

    /** A field's value tells which implementation of an interface the code will call. */
    private void visit(@Nullable Object object, int depth, Set<Object> seen, CallWalk walk) {
        if (object == null
                || object instanceof Plan
                || depth > MAX_DEPTH
                || seen.size() > MAX_OBJECTS
                || !seen.add(object)) {
            return;
        }
        Class<?> type = object.getClass();
        boolean ours = Frames.isOurs(type.getName());
        boolean users = Frames.isUsers(type.getName());
        boolean lambda = CallWalk.isLambda(type);
        if (users && lambda) {
            walk.startAtLambda(type, statedAt.getStackTrace());
        } else if (users) {
            walk.startAtObject(type, depth == 0 && method == null);
        }
        for (Object held : ours || users ? fieldValues(object) : List.of()) {
            if (users && lambda && (held instanceof Number || held instanceof String)) {
                walk.addCaptured(held);
            } else if (ours && (held instanceof Collection<?> || held instanceof Map<?, ?>) && !lambda) {
                for (Object element : held instanceof Map<?, ?> map ? map.values() : (Collection<?>) held) {
                    visit(element, depth + 1, seen, walk);
                }
            } else {
                visit(held, depth + (ours || lambda ? 1 : 3), seen, walk);
            }
        }
    }

    private static List<Object> fieldValues(Object object) {
        List<Object> values = new ArrayList<>();
        try {
            for (Field field : object.getClass().getDeclaredFields()) {
                Object value =
                        !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible() ? field.get(object) : null;
                if (value != null) {
                    values.add(value);
                }
            }
        } catch (IllegalAccessException | LinkageError unreadable) {
            // A field's type may be an optional dependency that is missing. The search does without its constants.
        }
        return values;
    }
}
