package dev.gainsay.agent.internal.cache;

import dev.gainsay.agent.internal.cover.Recorder;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * Tells static fields that are as their initialisers left them, such as a table that is only read, from those through
 * which one test can reach another. A field is named {@code owner.name}.
 */
final class UnchangedStatics {
    private record Watched(Field field, StaticFieldSnapshot pristine) {}

    private final boolean parallel;
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final Set<String> shared = ConcurrentHashMap.newKeySet();
    private final Map<String, Watched> watched = new ConcurrentHashMap<>();

    /** Between tests that run in parallel, there is no moment at which to look. */
    UnchangedStatics(boolean parallel) {
        this.parallel = parallel;
    }

    void initialised(Class<?> type) {
        boolean muted = Recorder.mute(true);
        try {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && !field.getName().startsWith("$jacoco")) {
                    watch(Type.getInternalName(type) + "." + field.getName(), field);
                }
            }
        } catch (LinkageError | StackOverflowError unreadable) {
            // Fields that were never seen count as shared.
        } finally {
            Recorder.mute(muted);
        }
    }

    private void watch(String name, Field field) {
        StaticFieldSnapshot pristine = new StaticFieldSnapshot(field);
        // No one writes to the compiler's tables of an enum's constants.
        boolean mutable = field.getName().equals("$VALUES")
                ? Stream.of(field.getDeclaringClass().getDeclaredFields())
                        .anyMatch(each -> each.isEnumConstant() && new StaticFieldSnapshot(each).isMutable())
                : pristine.isMutable() && !field.getName().startsWith("$SwitchMap$");
        if (!seen.add(name) || pristine.isOpaque() || (mutable && parallel)) {
            shared.add(name);
        } else if (mutable) {
            watched.put(name, new Watched(field, pristine));
        }
    }

    /** Looks for fields that have changed. */
    void inspect() {
        watched.forEach((name, then) -> {
            if (!then.pristine.isSame(new StaticFieldSnapshot(then.field))) {
                shared.add(name);
                watched.remove(name);
            }
        });
    }

    /** Whether its initialiser was seen to end, and no one has changed it since. */
    boolean isPristine(String name) {
        return seen.contains(name) && !shared.contains(name);
    }

    boolean isShared(String name) {
        return shared.contains(name);
    }
}
