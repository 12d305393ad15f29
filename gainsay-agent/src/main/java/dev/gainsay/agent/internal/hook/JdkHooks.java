package dev.gainsay.agent.internal.hook;

import dev.gainsay.agent.internal.rewrite.BootHooks;
import dev.gainsay.agent.internal.rewrite.TransformerChain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** Collects what some {@link JdkHook}s are to do, and puts them into the JDK. They stay for the life of the JVM. */
public final class JdkHooks {
    /** Runs at the start of a hooked method. It throws to deny the call. */
    public interface Handler extends BiFunction<String, @Nullable Object[], @Nullable Object> {
        /**
         * Returns {@code operands} itself to let the method go on, and anything else to replace its result.
         *
         * @param method as in {@code java/io/File.exists()Z}
         * @param operands the receiver, unless there is none or it is under construction, and then the arguments
         */
        @Nullable
        Object handle(String method, @Nullable Object[] operands) throws Throwable;

        @Override
        @SuppressWarnings("NullAway") // It does not see that the result's type is nullable.
        default @Nullable Object apply(String method, @Nullable Object[] operands) {
            try {
                return handle(method, operands);
            } catch (Throwable thrown) {
                throw JdkHooks.<RuntimeException>unchecked(thrown);
            }
        }
    }

    private static final @Nullable Handler[] HANDLERS = new Handler[JdkHook.values().length];
    private static final @Nullable LongUnaryOperator[] FILTERS = new LongUnaryOperator[HANDLERS.length];
    private static final Map<JdkHook, List<HookPlace>> INSTALLED = new EnumMap<>(JdkHook.class);
    private static final Set<HookPlace> PLACED =
            Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

    /** By the class that they are in. */
    private static volatile Map<String, IdentityHashMap<HookPlace, JdkHook>> wanted = Map.of();

    private final Map<JdkHook, Object> actions = new EnumMap<>(JdkHook.class);

    /** For hooks at the entries of methods. It replaces what they did before. */
    public JdkHooks on(Handler handler, JdkHook... hooks) {
        for (JdkHook hook : hooks) {
            actions.put(hook, handler);
        }
        return this;
    }

    /** For a hook where a number is read. */
    public JdkHooks filter(LongUnaryOperator filter, JdkHook hook) {
        actions.put(hook, filter);
        return this;
    }

    /** Returns the required methods that this JDK and system lack. */
    public List<String> install() {
        Map<JdkHook, List<HookPlace>> places = new EnumMap<>(JdkHook.class);
        for (JdkHook hook : actions.keySet()) {
            places.put(hook, hook.places());
        }
        return install(places, actions);
    }

    static synchronized List<String> install(Map<JdkHook, List<HookPlace>> places, Map<JdkHook, Object> actions) {
        if (INSTALLED.isEmpty()) {
            TransformerChain.add(TransformerChain.Stage.JDK_HOOKS, JdkHooks::rewrite);
        }
        Map<String, Class<?>> classes = new HashMap<>();
        List<String> missing = new ArrayList<>();
        for (Map.Entry<JdkHook, List<HookPlace>> hook : places.entrySet()) {
            if (INSTALLED.putIfAbsent(hook.getKey(), hook.getValue()) == null) {
                hook.getValue().forEach(place -> classes.computeIfAbsent(place.owner(), JdkHooks::find));
            }
        }
        Map<String, IdentityHashMap<HookPlace, JdkHook>> byClass = new HashMap<>();
        for (Map.Entry<JdkHook, List<HookPlace>> hook : INSTALLED.entrySet()) {
            for (HookPlace place : hook.getValue()) {
                byClass.computeIfAbsent(place.owner(), any -> new IdentityHashMap<>())
                        .put(place, hook.getKey());
            }
        }
        wanted = byClass;
        publish(actions);
        List<Class<?>> refused = TransformerChain.retransform(classes.values());
        for (JdkHook hook : places.keySet()) {
            for (HookPlace place : INSTALLED.getOrDefault(hook, List.of())) {
                Class<?> owner = classes.get(place.owner());
                if (place.required() && (!PLACED.contains(place) || (owner != null && refused.contains(owner)))) {
                    missing.add(place.owner() + "." + place.member().replaceFirst("\\(.*", ""));
                }
            }
        }
        return missing;
    }

    private static void publish(Map<JdkHook, Object> actions) {
        for (Map.Entry<JdkHook, Object> action : actions.entrySet()) {
            Object[] table = action.getValue() instanceof Handler ? HANDLERS : FILTERS;
            table[action.getKey().index()] = action.getValue();
        }
        try {
            BootHooks.define().getField("handlers").set(null, HANDLERS.clone());
            BootHooks.define().getField("filters").set(null, FILTERS.clone());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static @Nullable Class<?> find(String name) {
        try {
            return Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader());
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    private static byte @Nullable [] rewrite(TransformerChain.OfferedClass type, byte[] bytes) {
        IdentityHashMap<HookPlace, JdkHook> own = wanted.get(type.name());
        if (own == null || type.redefined() == null) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, 0);
        HookWriter hooking = new HookWriter(writer, type.name(), own);
        reader.accept(hooking, 0);
        byte[] hooked = writer.toByteArray();
        // A hook counts only once its class has been written.
        PLACED.addAll(hooking.placed);
        return hooked;
    }

    @SuppressWarnings("unchecked") // The hooked method declares what its handler throws.
    private static <T extends Throwable> RuntimeException unchecked(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
