package dev.gainsay.agent.internal.guard;

import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.rewrite.Agent;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** Hooks the JDK when a JVM starts. If any hook finds no place, the JVM does not start. */
public final class GuardAgent implements ClassFileTransformer {
    /** The exit status of a JVM whose guard is incomplete. */
    public static final int INCOMPLETE = 70;

    private final Map<String, List<Hook>> hooks = new HashMap<>();
    private final Set<Hook> placed = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

    private static @Nullable Instrumentation jvm;

    private GuardAgent() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation)
            throws UnmodifiableClassException, IOException {
        List<String> missing = install(Hook.ALL, instrumentation);
        if (!missing.isEmpty()) {
            String message =
                    "The guard cannot protect this JDK and system: it has no " + String.join(", ", missing) + "\n";
            new FileOutputStream(FileDescriptor.err).write(message.getBytes(StandardCharsets.UTF_8));
            Runtime.getRuntime().halt(INCOMPLETE);
        }
        Guard.installed();
        jvm = instrumentation;
    }

    /** Lets this JVM's classes be rewritten. Whoever does so must spare those that the guard {@link #hasHooked}. */
    public static void lend() {
        Agent.premain(null, Objects.requireNonNull(jvm));
    }

    /** Takes a binary name. */
    public static boolean hasHooked(String name) {
        String owner = name.replace('.', '/');
        for (Hook hook : Hook.ALL) {
            if (hook.owner().equals(owner)) {
                return true;
            }
        }
        return ClockAndOrderWriter.JDK_CLASSES.contains(owner);
    }

    /** Returns the required methods that could not be hooked. */
    static List<String> install(List<Hook> wanted, Instrumentation instrumentation) throws UnmodifiableClassException {
        GuardAgent agent = new GuardAgent();
        for (Hook hook : wanted) {
            agent.hooks.putIfAbsent(hook.owner(), new ArrayList<>());
            Objects.requireNonNull(agent.hooks.get(hook.owner())).add(hook);
        }
        Set<String> names = new HashSet<>(agent.hooks.keySet());
        names.addAll(ClockAndOrderWriter.JDK_CLASSES);
        List<Class<?>> classes = new ArrayList<>();
        for (String name : names) {
            try {
                classes.add(Class.forName(name.replace('/', '.'), false, null));
            } catch (ClassNotFoundException absent) {
                // Its hooks stay unplaced, and are reported below.
            }
        }
        instrumentation.addTransformer(agent, true);
        instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
        instrumentation.removeTransformer(agent);
        List<String> missing = new ArrayList<>();
        for (Hook hook : wanted) {
            if (hook.required() && !agent.placed.contains(hook)) {
                missing.add(hook.owner() + "." + hook.method());
            }
        }
        return missing;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (redefined == null) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        List<Hook> own = hooks.get(name);
        // The JVM swallows what a transformer throws, so a hook counts only once the class has been written.
        Set<Hook> found = Collections.newSetFromMap(new IdentityHashMap<>());
        reader.accept(own == null ? new ClockAndOrderWriter(writer) : new HookWriter(writer, own, found), 0);
        byte[] hooked = writer.toByteArray();
        placed.addAll(found);
        return hooked;
    }
}
