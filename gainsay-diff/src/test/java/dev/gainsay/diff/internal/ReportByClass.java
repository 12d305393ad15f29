package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import dev.gainsay.diff.internal.result.Completeness.Gap;
import dev.gainsay.diff.internal.result.Report;
import java.util.List;

/** A report on {@link EditedClasses}, looked up by simple class name. */
record ReportByClass(Report report) {
    List<Reported> methodsOf(String type) {
        return report.methods().stream()
                .filter(method -> method.method().type().equals("shop." + type))
                .map(Reported::new)
                .toList();
    }

    Reported method(String type, String name) {
        return methodsOf(type).stream()
                .filter(method -> method.result().method().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<String> gaps(String type) {
        return report.completeness().gaps().stream()
                .filter(gap -> gap.place().toString().contains(type))
                .map(Gap::reason)
                .toList();
    }
}
