package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.internal.expr.Literals;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Writes the findings as one Jupiter test class that pins what the new side does. It needs nothing of Gainsay's. */
final class JunitReport {
    private static final String DEFAULT_NAME = "GainsayRegressionTest";
    /** A longer value is expected by its hash: a literal has a limit, and so has a reader. */
    private static final int LONGEST_LITERAL = 2000;

    /** It declares no variable or type, and imports no type, since each would hide a name that an example may use. */
    private static final String TEST = """
                @org.junit.jupiter.api.Test
            %1$s    void %2$s(%5$s) throws Throwable {
            %4$s    }

                private static Object %2$s_example(%6$s) throws Throwable {
            %3$s    }

            """;

    private static final String CLASS = """
            %simport static org.junit.jupiter.api.Assertions.assertEquals;
            import static org.junit.jupiter.api.Assertions.assertThrows;

            /** %s */
            @SuppressWarnings({"rawtypes", "unchecked", "deprecation"})
            class %s {
            %s    private static String show(Object value) {
                    if (value instanceof java.util.Map.Entry entry) return show(entry.getKey()) + "=" + show(entry.getValue());
                    if (value instanceof java.util.Optional optional) return "Optional" + show(optional.stream().toList());
                    if (value instanceof java.util.Map map) return show(map.entrySet());
                    java.util.List<String> parts = new java.util.ArrayList<>();
                    if (value instanceof java.util.Collection items) {
                        items.forEach(item -> parts.add(show(item)));
                        if (items instanceof java.util.Set && items.getClass().getName().contains("ImmutableCollections")) parts.sort(null);
                    } else if (value != null && value.getClass().isArray()) {
                        for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) parts.add(show(java.lang.reflect.Array.get(value, i)));
                    } else {
                        return String.valueOf(value);
                    }
                    return parts.toString();
                }
            }
            """;

    private JunitReport() {}

    /** One class is in one package, so an example that needs another is left out, with a comment that says so. */
    static String write(Report report, Presentation presentation) {
        List<Cause.Case> cases = Cause.in(report).stream()
                .flatMap(cause -> cause.cases().stream())
                .toList();
        String home = cases.stream()
                .flatMap(each -> Stream.ofNullable(each.example().inPackage()))
                .findFirst()
                .orElse("");
        Map<String, Integer> names = new HashMap<>();
        StringBuilder tests = new StringBuilder();
        for (Cause.Case each : cases) {
            String needed = each.example().inPackage();
            String unique = testName(each.method(), names);
            Ending before =
                    report.isCheck() ? each.example().next() : each.example().old();
            tests.append(
                    needed == null || needed.equals(home)
                            ? test(unique, each.example(), report.isCheck(), "Before, it " + before)
                            : "    // " + unique + " needs another package: write its tests with --only "
                                    + Literals.of(needed + ".*") + "\n\n");
        }
        String name = presentation.name();
        return testClass(
                home,
                "Pins the behaviour that Gainsay found to have changed, or to be wrong.",
                className(name, DEFAULT_NAME),
                tests);
    }

    static String testClass(String home, String comment, String name, CharSequence tests) {
        return CLASS.formatted(home.isEmpty() ? "" : "package " + home + ";\n\n", comment, name, tests);
    }

    /** That of the file, if a class can have it. */
    static String className(@Nullable String file, String otherwise) {
        return file != null && SourceVersion.isName(file) && !file.contains(".") ? file : otherwise;
    }

    /** {@code names} counts those given so far. */
    static String testName(MethodName method, Map<String, Integer> names) {
        String name = method.brief().replaceFirst("\\(.*", "").replaceAll("[^A-Za-z0-9]+", "_");
        return Character.toLowerCase(name.charAt(0)) + name.substring(1) + "_"
                + names.merge(name.toLowerCase(Locale.ROOT), 1, Integer::sum);
    }

    /** The test of a failed check expects what should have happened, so it fails until the code is mended. */
    static String test(String name, ReplayedExample example, boolean ofCheck, String message) {
        Ending now = ofCheck ? example.old() : example.next();
        JunitSetUp setUp = new JunitSetUp(example);
        String call = name + "_example(" + setUp.argument() + ")";
        String before = Literals.of(message);
        String check = ofCheck && !example.hasExpectation()
                ? call
                : switch (now.kind()) {
                    case RETURNS ->
                        now.plain().length() > LONGEST_LITERAL
                                ? "assertEquals(%d, show(%s).hashCode(), %s)"
                                        .formatted(now.plain().hashCode(), call, before)
                                : "assertEquals(%s, show(%s), %s)".formatted(Literals.of(now.plain()), call, before);
                    case THROWS ->
                        "assertEquals(%s, assertThrows(Throwable.class, () -> %s).getClass().getName(), %s)"
                                .formatted(Literals.of(now.detail()), call, before);
                    default -> call;
                };
        String obstacle = setUp.obstacle();
        return TEST.formatted(
                obstacle.isEmpty() ? "" : "    @org.junit.jupiter.api.Disabled(" + Literals.of(obstacle) + ")\n",
                name,
                setUp.code().indent(8),
                setUp.around(check + ";").indent(8),
                setUp.testParameter(),
                setUp.exampleParameter());
    }
}
