package dev.gainsay.diff.internal.run;

import dev.gainsay.bytecode.internal.guard.boot.Denied;
import dev.gainsay.diff.internal.observe.Sight.Kind;
import dev.gainsay.internal.tape.Discard;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the ways in which code can fail to return from each other. */
public final class Mishaps {
    /** How the reason starts when code was kept from reading. */
    public static final String READING = "it tries reading";

    private static final Set<String> LINKING = Set.of(
            ExceptionInInitializerError.class.getName(),
            NoSuchMethodError.class.getName(),
            NoSuchFieldError.class.getName(),
            AbstractMethodError.class.getName());

    private Mishaps() {}

    /** What happened. */
    public record Mishap(Kind kind, String detail) {}

    /** Whether an error, by its class's name, says that code is broken whatever its input. It counts if only one side is. */
    public static boolean isOfLinking(String error) {
        return LINKING.contains(error);
    }

    /** Null if the code returned and attempted nothing. An attempt counts even if the code swallowed its refusal. */
    public static @Nullable Mishap of(@Nullable Denied attempt, @Nullable Throwable thrown) {
        if (attempt != null) {
            String detail = String.valueOf(attempt.getMessage()).replace(System.getProperty("java.io.tmpdir"), "<tmp>");
            return switch (attempt.effect()) {
                case EXIT -> new Mishap(Kind.EXITED, detail);
                case WRITE, NETWORK, PROCESS -> new Mishap(Kind.BLOCKED, detail);
                case READ -> new Mishap(Kind.UNKNOWN, READING + " a file");
                case NATIVE, THREAD -> new Mishap(Kind.UNKNOWN, "it tries " + detail);
            };
        } else if (thrown == null) {
            return null;
        } else if (thrown instanceof StackOverflowError) {
            return new Mishap(Kind.OVERFLOWED, thrown.getClass().getName());
        } else if (thrown instanceof Discard discard) {
            return new Mishap(Kind.UNKNOWN, "it meets " + discard.reason());
        } else if (thrown instanceof LinkageError
                && !isOfLinking(thrown.getClass().getName())) {
            return new Mishap(
                    Kind.UNKNOWN, "a class cannot be loaded (" + thrown + "): add what it needs with --class-path");
        }
        return thrown instanceof VirtualMachineError || thrown instanceof Denied
                ? new Mishap(Kind.UNKNOWN, "it runs out of memory")
                : new Mishap(Kind.THROWN, thrown.getClass().getName());
    }
}
