package dev.gainsay.worker.internal.run;

import dev.gainsay.agent.internal.guard.boot.Denied;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the ways in which code can fail to return from each other. */
public final class AbnormalEndings {
    private static final Set<String> LINKING = Set.of(
            ExceptionInInitializerError.class.getName(),
            NoSuchMethodError.class.getName(),
            NoSuchFieldError.class.getName(),
            AbstractMethodError.class.getName());

    private AbnormalEndings() {}

    /** What happened. */
    public record AbnormalEnding(Kind kind, String detail) {}

    /** Whether an error, by its class's name, says that code is broken whatever its input. It counts if only one side is. */
    public static boolean isOfLinking(String error) {
        return LINKING.contains(error);
    }

    /** Null if the code returned and attempted nothing. An attempt counts even if the code swallowed its refusal. */
    public static @Nullable AbnormalEnding of(@Nullable Denied attempt, @Nullable Throwable thrown) {
        if (attempt != null) {
            String detail = String.valueOf(attempt.getMessage());
            return switch (attempt.effect()) {
                case EXIT -> new AbnormalEnding(Kind.EXITED, detail);
                case WRITE, NETWORK, PROCESS -> new AbnormalEnding(Kind.BLOCKED, detail);
                case READ, NATIVE, LIMIT -> new AbnormalEnding(Kind.UNKNOWN, "it tries " + detail);
            };
        } else if (thrown == null) {
            return null;
        } else if (thrown instanceof StackOverflowError) {
            return new AbnormalEnding(Kind.OVERFLOWED, thrown.getClass().getName());
        } else if (thrown instanceof Discard discard) {
            return new AbnormalEnding(Kind.UNKNOWN, "it meets " + discard.reason());
        } else if (thrown instanceof LinkageError
                && !isOfLinking(thrown.getClass().getName())) {
            return new AbnormalEnding(
                    Kind.UNKNOWN, "a class cannot be loaded (" + thrown + "): add what it needs with --class-path");
        }
        return thrown instanceof VirtualMachineError || thrown instanceof Denied
                ? new AbnormalEnding(Kind.UNKNOWN, "it runs out of memory")
                : new AbnormalEnding(Kind.THROWN, thrown.getClass().getName());
    }
}
