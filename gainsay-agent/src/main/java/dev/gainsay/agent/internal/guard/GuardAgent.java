package dev.gainsay.agent.internal.guard;

import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.rewrite.Agent;
import dev.gainsay.agent.internal.simulation.Simulation;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hooks the JDK when a JVM starts. If any hook finds no place, the JVM does not start. */
public final class GuardAgent {
    /** The exit status of a JVM whose guard is incomplete. */
    public static final int INCOMPLETE = 70;

    /** How the line starts that such a JVM writes to its standard error. */
    public static final String REFUSAL = "The guard cannot protect Java ";

    private static final int MOST_NAMED = 3;

    private GuardAgent() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) throws IOException {
        Agent.premain(options, instrumentation);
        List<String> missing = Guard.install(Simulation.hooks());
        if (!missing.isEmpty()) {
            String named = String.join(", ", missing.subList(0, Math.min(missing.size(), MOST_NAMED)));
            String message = REFUSAL + Runtime.version() + " on " + System.getProperty("os.name") + " (it cannot hook "
                    + named + ")\n";
            new FileOutputStream(FileDescriptor.err).write(message.getBytes(StandardCharsets.UTF_8));
            Guard.leave(INCOMPLETE);
        }
    }
}
