package dev.gainsay.agent.internal.rewrite;

import dev.gainsay.internal.BadInput;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;

/** The way to this JVM's instrumentation. Being on the command line changes nothing until a test asks for that. */
public final class Agent {
    private static @Nullable Instrumentation instrumentation;
    private static boolean prepared;

    private Agent() {}

    public static synchronized void premain(@Nullable String options, Instrumentation given) {
        instrumentation = given;
    }

    /** Attaches to this JVM, unless it was started with the agent. That takes about half a second. */
    public static synchronized Instrumentation instrumentation() {
        if (instrumentation == null) {
            try {
                instrumentation = ByteBuddyAgent.install();
            } catch (IllegalStateException e) {
                throw new BadInput(
                        "Gainsay cannot attach to this JVM: start it with -javaagent: and the path of gainsay-junit's jar.",
                        e);
            }
        }
        if (!prepared) {
            instrumentation.addTransformer(new AnnotatedRecords(), true);
            prepared = true;
        }
        return instrumentation;
    }

    /**
     * One class that cannot be linked fails them all, and stays as it is. It is found by halves: each try is slow.
     *
     * @return the classes that the JVM would not take
     */
    public static List<Class<?>> retransform(Collection<Class<?>> types) {
        List<Class<?>> all = List.copyOf(types);
        if (retransform(all.toArray(Class<?>[]::new))) {
            return List.of();
        } else if (all.size() <= 1) {
            return all;
        }
        List<Class<?>> refused = new ArrayList<>(retransform(all.subList(0, all.size() / 2)));
        refused.addAll(retransform(all.subList(all.size() / 2, all.size())));
        return refused;
    }

    private static boolean retransform(Class<?>... types) {
        try {
            instrumentation().retransformClasses(types);
            return true;
        } catch (UnmodifiableClassException | LinkageError | InternalError refused) {
            return false;
        }
    }
}
