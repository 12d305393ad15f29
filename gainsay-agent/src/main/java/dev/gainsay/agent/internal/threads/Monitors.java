package dev.gainsay.agent.internal.threads;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Who holds which monitor, and what a report calls it. */
final class Monitors {
    static final class Held {
        final Object monitor;
        final ScheduledThread owner;
        int count;

        Held(Object monitor, ScheduledThread owner, int count) {
            this.monitor = monitor;
            this.owner = owner;
            this.count = count;
        }
    }

    /** Whether each method of a class is synchronized, by the hash of its name and descriptor. */
    private static final ClassValue<Map<Integer, Boolean>> LOCKING = new ClassValue<>() {
        @Override
        protected Map<Integer, Boolean> computeValue(Class<?> type) {
            Map<Integer, Boolean> methods = new HashMap<>();
            try {
                for (Class<?> each = type; each != null; each = each.getSuperclass()) {
                    for (Method method : each.getDeclaredMethods()) {
                        int modifiers = method.getModifiers();
                        methods.putIfAbsent(
                                (method.getName() + Type.getMethodDescriptor(method)).hashCode(),
                                Modifier.isSynchronized(modifiers) && (each == type || !Modifier.isStatic(modifiers)));
                    }
                }
                return methods;
            } catch (LinkageError unreadable) {
                return Map.of();
            }
        }
    };

    private final List<Held> held = new ArrayList<>();
    private final List<Object> named = new ArrayList<>();

    /** The watching thread reads this, and only to know how often to look. */
    volatile boolean any;

    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Held of(@Nullable Object monitor) {
        for (int i = 0; i < held.size(); i++) {
            if (held.get(i).monitor == monitor) {
                return held.get(i);
            }
        }
        return null;
    }

    static boolean isLockedBy(Object monitor, int method) {
        return LOCKING.get(monitor instanceof Class<?> type ? type : monitor.getClass())
                .getOrDefault(method, false);
    }

    synchronized void take(Object monitor, ScheduledThread owner, int count) {
        held.add(new Held(monitor, owner, count));
        any = true;
    }

    synchronized void drop(Held monitor) {
        held.remove(monitor);
        any = !held.isEmpty();
    }

    synchronized List<Held> all() {
        return List.copyOf(held);
    }

    /** As {@code Account#2}, numbered in the order of first mention, which unlike a hash is the same in every run. */
    @SuppressWarnings("ReferenceEquality")
    String name(@Nullable Object subject) {
        Object monitor = Objects.requireNonNull(subject);
        if (monitor instanceof Class<?> type) {
            return SwitchScope.simpleName(type.getName()) + ".class";
        }
        if (named.stream().noneMatch(known -> known == monitor)) {
            named.add(monitor);
        }
        long before = named.stream()
                .takeWhile(known -> known != monitor)
                .filter(known -> known.getClass() == monitor.getClass())
                .count();
        String name = monitor.getClass().getName();
        return name.startsWith("java.")
                ? SwitchScope.simpleName(name).replaceFirst("\\.\\w*Sync$", "") + "#" + (before + 1)
                : name.replaceFirst(".*[.$](?=\\D)", "") + "#" + (before + 1);
    }
}
