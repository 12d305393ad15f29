package dev.gainsay.worker.internal.trial;

import dev.gainsay.bytecode.internal.code.AssertPatterns;
import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.flow.ControlFlow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Tells a failure from an input that is out of scope, by what was thrown and where. */
final class Faults {
    static final String OUT_OF_SCOPE = "no input was found that meets its assumptions";

    private static final List<Class<?>> ACCIDENTS = List.of(
            IndexOutOfBoundsException.class,
            NullPointerException.class,
            ArithmeticException.class,
            NegativeArraySizeException.class,
            ClassCastException.class,
            ArrayStoreException.class);

    private final Code code;
    private final boolean exceptions;
    private final Map<String, Boolean> deliberate = new HashMap<>();

    /** With {@code exceptions}, those that are not thrown on purpose count. */
    Faults(Code code, boolean exceptions) {
        this.code = code;
        this.exceptions = exceptions;
    }

    /** Whether the method that was called found one of its own assumptions broken. */
    static boolean isOutOfScope(@Nullable Throwable thrown) {
        if (!(thrown instanceof AssertionError)
                || !AssertPatterns.keyword(String.valueOf(thrown.getMessage())).equals(AssertPatterns.REQUIRES)) {
            return false;
        }
        StackTraceElement[] stack = thrown.getStackTrace();
        return stack.length < 2
                || stack[1].getClassName().matches("(jdk\\.internal|java\\.lang)\\.(reflect|invoke)\\..*");
    }

    boolean counts(Throwable thrown) {
        if (thrown instanceof AssertionError) {
            return !isOutOfScope(thrown);
        }
        StackTraceElement[] stack = exceptions && ACCIDENTS.stream().anyMatch(type -> type.isInstance(thrown))
                ? thrown.getStackTrace()
                : new StackTraceElement[0];
        return stack.length > 0
                && !deliberate.computeIfAbsent(
                        thrown.getClass().getName() + stack[0], any -> isDeliberate(thrown, stack[0]));
    }

    /** It is if the code made it itself, or asked the JDK for a check. */
    private boolean isDeliberate(Throwable thrown, StackTraceElement frame) {
        String owner = frame.getClassName().replace('.', '/');
        ClassNode type = code.isJdk(owner) ? null : code.find(owner);
        if (type == null) {
            return (owner + "." + frame.getMethodName())
                    .matches("java/util/Objects\\.require.*|java/lang/Math\\..*Exact");
        }
        String made = thrown.getClass().getName().replace('.', '/');
        return type.methods.stream()
                .filter(method -> method.name.equals(frame.getMethodName()))
                .flatMap(method -> new ControlFlow(method).blocks().stream())
                .anyMatch(block -> IntStream.range(0, block.lines().size())
                        .anyMatch(i -> block.lines().get(i) == Math.max(0, frame.getLineNumber())
                                && block.instructions().get(i) instanceof MethodInsnNode call
                                && call.owner.equals(made)
                                && call.name.equals("<init>")));
    }
}
