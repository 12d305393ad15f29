package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.worker.internal.protocol.Ending;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tests that kill the mutants which have an example. An example that shows several is written once. */
public final class MissingTests {
    private static final String DEFAULT_NAME = "GainsayMutationTest";
    private static final String SIMPLE_NAME = "[^.]*$";

    private final Collection<List<MutantResult>> byExample;

    public MissingTests(MutationReport report) {
        byExample = report.mutants().stream()
                .filter(mutant -> !mutant.examples().isEmpty())
                .collect(Collectors.groupingBy(
                        mutant -> asReal(mutant.examples().get(0)), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** The example with nothing of the mutant's in it: its test runs on the real code. */
    private static ReplayedExample asReal(ReplayedExample example) {
        return example.endingAs(example.old());
    }

    /** By its path below a source root, a test class beside each class that was mutated, in no file that is taken. */
    public Map<String, String> inFiles(Predicate<String> isTaken) {
        Map<String, List<List<MutantResult>>> byClass = new TreeMap<>();
        for (List<MutantResult> killed : byExample) {
            String type = killed.get(0).fault().method().type().replaceFirst("\\$.*", "");
            String home = Objects.requireNonNullElse(packageOf(killed), type.replaceFirst("\\.?" + SIMPLE_NAME, ""));
            String stem = (home.isEmpty() ? "" : home + ".") + type.substring(type.lastIndexOf('.') + 1) + "Mutation";
            String name = stem + "Test";
            for (int number = 2; isTaken.test(fileOf(name)); number++) {
                name = stem + number + "Test";
            }
            byClass.computeIfAbsent(name, any -> new ArrayList<>()).add(killed);
        }
        Map<String, String> files = new TreeMap<>();
        byClass.forEach((name, tests) -> files.put(
                fileOf(name),
                write(name.replaceFirst("\\.?" + SIMPLE_NAME, ""), name.substring(name.lastIndexOf('.') + 1), tests)));
        return files;
    }

    private static String fileOf(String type) {
        return type.replace('.', '/') + ".java";
    }

    /** One class is in one package, so an example that needs another is left out, with a comment that says so. */
    String inOneClass(@Nullable String name) {
        String home = byExample.stream()
                .flatMap(killed -> Stream.ofNullable(packageOf(killed)))
                .findFirst()
                .orElse("");
        return write(home, JunitReport.className(name, DEFAULT_NAME), byExample);
    }

    private static @Nullable String packageOf(List<MutantResult> killed) {
        return killed.get(0).examples().get(0).inPackage();
    }

    private static String write(String home, String className, Collection<List<MutantResult>> all) {
        Map<String, Integer> names = new HashMap<>();
        StringBuilder tests = new StringBuilder();
        for (List<MutantResult> killed : all) {
            MutantResult first = killed.get(0);
            String name = JunitReport.testName(first.fault().method(), names);
            killed.forEach(mutant -> tests.append(comment("Kills " + MutationOutline.describe(mutant))));
            String needed = packageOf(killed);
            if (needed != null && !needed.equals(home)) {
                tests.append(comment(name + " needs another package: give --output a folder, such as src/test/java."))
                        .append('\n');
                continue;
            }
            if (killed.stream()
                    .anyMatch(mutant -> mutant.examples().get(0).next().kind() == Ending.Kind.HANGS)) {
                tests.append(
                        "    @org.junit.jupiter.api.Timeout(value = 10, threadMode = org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD)\n");
            }
            tests.append(JunitReport.test(
                    name,
                    asReal(first.examples().get(0)),
                    true,
                    "It no longer " + first.examples().get(0).old()));
        }
        return JunitReport.testClass(
                home,
                "Catches faults that the other tests miss. It expects what the code did when it was written.",
                className,
                tests);
    }

    /** A compiler reads a Unicode escape even in a comment, and one for a line break would end it. */
    private static String comment(String text) {
        return "    // " + ReviewOutline.inert(text).replaceAll("\\\\+u", "U+") + "\n";
    }
}
