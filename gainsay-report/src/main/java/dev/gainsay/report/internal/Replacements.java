package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.List;
import java.util.Objects;

/** Says what members have become. A class that moved gets one line. */
final class Replacements {
    private Replacements() {}

    static List<String> lines(List<MethodResult> methods) {
        return methods.stream()
                .filter(method -> method.now() != null)
                .map(method -> line(method.method(), Objects.requireNonNull(method.now())))
                .distinct()
                .toList();
    }

    private static String line(MethodName was, MethodName is) {
        boolean ofClass = was.kind() == MethodName.Kind.CLASS;
        boolean along = !was.type().equals(is.type())
                && was.name().equals(is.name())
                && was.name().equals(MethodName.CONSTRUCTOR);
        if (ofClass || along || was.brief().equals(is.brief())) {
            return was.type().equals(is.type()) ? was + " is now " + is : was.type() + " is now " + is.type();
        }
        return was.brief() + " is now " + is.brief();
    }
}
