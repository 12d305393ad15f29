package dev.gainsay.internal.trial;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Decides which failures are the same: those whose exceptions have the same classes and come from the same lines. */
final class Causes {
    /** A failed assertion in a method with such a name is the fault of the line that called it. */
    private static final List<String> ASSERTING =
            List.of("assert", "check", "require", "expect", "verify", "ensure", "fail");

    private final Map<Class<?>, String> latestPlaces = new HashMap<>();

    String of(Throwable thrown) {
        StringJoiner cause = new StringJoiner(" < ");
        for (Throwable each : Frames.chain(thrown)) {
            cause.add(
                    each instanceof Contradiction found
                            ? found.kind()
                            : each.getClass().getName() + place(each));
        }
        return cause.toString();
    }

    private String place(Throwable thrown) {
        if (thrown instanceof VirtualMachineError) {
            return "";
        } else if (thrown.getStackTrace().length == 0) {
            // The JIT compiler drops the trace of an exception that hot code keeps throwing.
            return latestPlaces.getOrDefault(thrown.getClass(), "");
        }
        StringBuilder place = new StringBuilder();
        String helper = null;
        for (StackTraceElement frame : Frames.ofUser(thrown)) {
            String method = frame.getMethodName();
            if (!method.equals(helper)) {
                place.append(' ').append(frame.getClassName()).append(':').append(frame.getLineNumber());
                if (!(thrown instanceof AssertionError) || ASSERTING.stream().noneMatch(method::startsWith)) {
                    break;
                }
                helper = method;
            }
        }
        latestPlaces.put(thrown.getClass(), place.toString());
        return place.toString();
    }
}
