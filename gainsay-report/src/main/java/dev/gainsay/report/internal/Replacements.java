package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says what members have become. Those that only went from one class to another share a line. */
final class Replacements {
    private Replacements() {}

    static List<String> lines(List<MethodResult> methods) {
        List<String> lines = new ArrayList<>();
        Map<List<String>, List<String>> moves = new LinkedHashMap<>();
        for (MethodResult method : methods) {
            MethodName was = method.method();
            MethodName is = method.now();
            if (is == null) {
                continue;
            }
            if (was.kind() == MethodName.Kind.CLASS) {
                lines.add(was.type() + " is now " + is.type());
            } else if (isOnlyMoved(was, is)) {
                moves.computeIfAbsent(List.of(was.type(), is.type()), any -> new ArrayList<>())
                        .add(was.brief());
            } else {
                lines.add(
                        was.brief().equals(is.brief()) ? was + " is now " + is : was.brief() + " is now " + is.brief());
            }
        }
        moves.forEach((types, names) -> lines.add(
                ReviewOutline.listed(names) + (names.size() == 1 ? " is" : " are") + " now in " + types.get(1)));
        return lines;
    }

    private static boolean isOnlyMoved(MethodName was, MethodName is) {
        return !was.type().equals(is.type())
                && was.name().equals(is.name())
                && was.parameters().size() == is.parameters().size();
    }
}
