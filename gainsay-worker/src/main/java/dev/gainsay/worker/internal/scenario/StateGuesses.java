package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.worker.internal.protocol.FieldWrites;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Tells which calls, and the calls on which classes, are likely to change what a later call does. */
final class StateGuesses {
    private final SharedApi api;
    private final FieldWrites writes;
    private final Map<Method, Boolean> commands = new HashMap<>();

    StateGuesses(SharedApi api, FieldWrites writes) {
        this.api = api;
        this.writes = writes;
    }

    /** Whether a method is seen to change its receiver, or is named so. */
    boolean isCommand(Method method) {
        return commands.computeIfAbsent(method, any -> isMutator(method) || NameGuesses.mayChangeReceiver(method));
    }

    private boolean isMutator(Method method) {
        return writes.mutators()
                .contains(FieldWrites.key(method.getDeclaringClass().getName(), method.getName()));
    }

    /** Whether a class only passes calls on to collaborators, as a controller or a service does, and keeps nothing itself. */
    boolean isService(Class<?> type) {
        return !type.isInterface() && keepsNothing(type, new HashSet<>());
    }

    private boolean keepsNothing(Class<?> type, Set<Class<?>> seen) {
        if (type.isPrimitive() || type == String.class || type.isEnum() || !seen.add(type)) {
            return true;
        } else if (SharedApi.isJdk(type) || Iterable.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return false;
        } else if (type.isInterface()) {
            return true;
        }
        try {
            return !type.isArray()
                    && !api.isOfLibrary(type)
                    && api.methods(type).stream()
                            .noneMatch(method -> isMutator(method) && !NameGuesses.isInjected(method))
                    && SharedApi.ancestors(type).stream()
                            .flatMap(ancestor -> Stream.of(ancestor.getDeclaredFields()))
                            .filter(field -> !Members.isStatic(field))
                            .map(Field::getType)
                            .allMatch(part -> keepsNothing(part, seen));
        } catch (LinkageError needsAbsentClass) {
            return false;
        }
    }
}
