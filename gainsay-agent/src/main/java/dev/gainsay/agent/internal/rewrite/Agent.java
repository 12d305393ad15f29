package dev.gainsay.agent.internal.rewrite;

import dev.gainsay.internal.BadInput;
import java.lang.instrument.Instrumentation;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;

/** The way to this JVM's instrumentation. Being on the command line changes nothing until a test asks for that. */
public final class Agent {
    private static @Nullable Instrumentation instrumentation;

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
        return instrumentation;
    }
}
