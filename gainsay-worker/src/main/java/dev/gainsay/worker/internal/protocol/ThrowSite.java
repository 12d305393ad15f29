package dev.gainsay.worker.internal.protocol;

import dev.gainsay.bytecode.internal.program.Nests;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where in the examined code an exception was thrown, as a text that is the same in a worker and in a replay. */
public final class ThrowSite {
    private static final Pattern FORM = Pattern.compile("(.*):(\\d+) (.*)");

    private ThrowSite() {}

    /** Such as {@code com/acme/Search.java:12 Search.find}; empty if the stack shows only the JDK and Gainsay. */
    public static String of(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .filter(frame -> frame.getModuleName() == null
                        && !frame.getClassName().matches("dev\\.gainsay\\.(worker|agent|bytecode)\\.internal\\..*"))
                .findFirst()
                .map(ThrowSite::describe)
                .orElse("");
    }

    private static String describe(StackTraceElement frame) {
        String name = frame.getClassName().replace('.', '/');
        int simple = name.lastIndexOf('/') + 1;
        String file = frame.getFileName() == null
                ? Nests.top(name) + ".java"
                : name.substring(0, simple) + frame.getFileName();
        String type = name.substring(simple).replace('$', '.');
        String method = frame.getMethodName().replaceFirst("^lambda\\$([^$]*)\\$.*", "$1");
        return file + ":" + Math.max(0, frame.getLineNumber()) + " "
                + (method.equals(MethodName.CONSTRUCTOR) ? "new " + type : type + "." + method);
    }

    public static @Nullable Place place(String origin) {
        Matcher parts = FORM.matcher(origin);
        return parts.matches()
                ? new Place(
                        parts.group(1),
                        parts.group(2).equals("0") ? List.of() : List.of(Integer.valueOf(parts.group(2))),
                        parts.group(3))
                : null;
    }
}
