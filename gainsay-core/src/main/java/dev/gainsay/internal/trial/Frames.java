package dev.gainsay.internal.trial;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Tells the user's stack frames from Gainsay's, the JDK's and those of assertion libraries. */
public final class Frames {
    private static final List<String> LIBRARIES = List.of(
            "java.",
            "javax.",
            "jdk.",
            "sun.",
            "junit.",
            "org.junit.",
            "org.opentest4j.",
            "org.assertj.",
            "org.hamcrest.",
            "org.mockito.",
            "org.apache.maven.",
            "com.google.common.truth.",
            "kotlin.");

    private Frames() {}

    public static boolean isOurs(String className) {
        String home = className.substring(0, className.lastIndexOf('.') + 1);
        return home.equals("dev.gainsay.")
                || home.equals("dev.gainsay.state.")
                || home.equals("dev.gainsay.junit.")
                || home.startsWith("dev.gainsay.internal.")
                || home.startsWith("dev.gainsay.agent.internal.")
                || home.startsWith("dev.gainsay.bytecode.internal.")
                || home.startsWith("dev.gainsay.junit.internal.");
    }

    public static boolean isUsers(String className) {
        return !isOurs(className) && LIBRARIES.stream().noneMatch(className::startsWith);
    }

    /** Where the user's code called Gainsay, as {@code CoinTest.java:12}. */
    public static String caller() {
        return StackWalker.getInstance()
                .walk(frames ->
                        frames.filter(frame -> isUsers(frame.getClassName())).findFirst())
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("an unknown place");
    }

    /** The class of the user's that called Gainsay. */
    public static Class<?> callerClass() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames ->
                        frames.filter(frame -> isUsers(frame.getClassName())).findFirst())
                .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                .orElse(Frames.class);
    }

    /** The user's frames that ran within the try, innermost first. */
    public static List<StackTraceElement> ofUser(Throwable thrown) {
        return withinTry(thrown).filter(frame -> isUsers(frame.getClassName())).toList();
    }

    /** Drops Gainsay's frames and all that lies below the try, from an exception and its causes. */
    public static void trim(Throwable thrown) {
        for (Throwable each : chain(thrown)) {
            List<StackTraceElement> kept = new ArrayList<>(withinTry(each)
                    .filter(frame -> !isOurs(frame.getClassName()))
                    .toList());
            while (!kept.isEmpty() && !isUsers(kept.get(kept.size() - 1).getClassName())) {
                kept.remove(kept.size() - 1);
            }
            each.setStackTrace(kept.toArray(StackTraceElement[]::new));
        }
    }

    /** An exception and its causes, which may form a ring. */
    public static List<Throwable> chain(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(16)
                .distinct()
                .toList();
    }

    private static Stream<StackTraceElement> withinTry(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .takeWhile(frame -> !(frame.getClassName().equals(Attempt.class.getName())
                        && frame.getMethodName().equals("run")));
    }
}
