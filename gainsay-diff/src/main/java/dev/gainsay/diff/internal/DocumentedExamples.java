package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.result.Effort;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.Annotations;
import dev.gainsay.diff.internal.select.AssertFinder;
import dev.gainsay.internal.expr.Literals;
import dev.gainsay.worker.internal.protocol.Listing;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the {@code @Example} annotations of one method. Their arguments and results are Java, and are compiled as such. */
record DocumentedExamples(Confirmer confirmer, AssertFinder.Documentation method, long deadline) {
    MethodResult result() {
        List<ReplayedExample> failures = new ArrayList<>();
        List<String> obstacles = new ArrayList<>();
        int run = 0;
        for (Annotations.Sample sample : method.samples()) {
            String obstacle = System.nanoTime() - deadline > 0
                    ? "the budget ran out before it: give a larger --budget"
                    : run(sample, failures);
            if (obstacle == null) {
                run++;
            } else {
                obstacles.add("the @Example with args " + sample.arguments() + " was not run, since " + obstacle);
            }
        }
        Verdict verdict =
                !failures.isEmpty() ? Verdict.DIFFERS : obstacles.isEmpty() ? Verdict.TESTED : Verdict.SKIPPED;
        return new MethodResult(
                method.name(),
                verdict,
                new Effort(run, 0, 0),
                failures,
                verdict == Verdict.SKIPPED ? String.join("; ", obstacles) : null,
                verdict == Verdict.DIFFERS ? obstacles : List.of(),
                method.name().toString(),
                false);
    }

    /** Joins what the examples did with what the search and the prover made of the same methods. */
    static void addAll(List<MethodResult> documented, List<MethodResult> results) {
        Map<MethodName, MethodResult> left = new LinkedHashMap<>();
        documented.forEach(method -> left.put(method.method(), method));
        results.replaceAll(searched -> {
            MethodResult examples = left.remove(searched.method());
            return examples == null ? searched : addTo(searched, examples);
        });
        results.addAll(left.values());
    }

    private static MethodResult addTo(MethodResult searched, MethodResult documented) {
        MethodResult worse =
                searched.verdict() == Verdict.DIFFERS || documented.verdict() == Verdict.TESTED ? searched : documented;
        return new MethodResult(
                searched.method(),
                worse.verdict(),
                new Effort(searched.effort().inputs() + documented.effort().inputs(), 0, 0),
                Stream.concat(documented.examples().stream(), searched.examples().stream())
                        .toList(),
                worse.reason(),
                Stream.concat(searched.notes().stream(), documented.notes().stream())
                        .toList(),
                searched.signature(),
                false,
                worse.proof());
    }

    /** Null if the example was run, and otherwise why not. */
    private @Nullable String run(Annotations.Sample sample, List<ReplayedExample> failures) {
        List<String> types = method.name().parameters();
        if (sample.arguments().size() != types.size()) {
            return "the method takes " + types.size() + ": give one for each parameter";
        }
        String arguments = IntStream.range(0, types.size())
                .mapToObj(i -> source(sample.arguments().get(i), types.get(i)))
                .collect(Collectors.joining(", ", "(", ")"));
        String owner = method.name().type().replace('$', '.');
        String rest = (method.isStatic() ? "" : "()") + "." + method.name().name() + arguments;
        String prefix = method.isStatic() ? "" : "new ";
        String call = prefix + owner + rest;
        String expected =
                method.result().replace('$', '.') + " expected = " + source(sample.result(), method.result()) + ";\n";
        ReplayedExample verdict =
                replay(expected + "return java.util.Objects.deepEquals(expected, " + call + ");", "", "return null;");
        if (verdict != null && verdict.next().detail().equals("true")) {
            return null;
        }
        String brief = prefix + method.name().brief().replaceFirst("\\.[^.(]*\\(.*", "") + rest;
        ReplayedExample failure =
                verdict == null ? null : replay("return " + call + ";", brief, expected + "return expected;");
        if (failure == null) {
            return verdict == null
                    ? "it does not compile, or does not end the same way each time: write Java expressions with qualified names, on a method that is static or whose class has a constructor without parameters"
                    : "its result is not equal to the expected one, yet prints alike or differently each time: give the class equals and toString";
        }
        failures.add(failure.causedBy(method.place()));
        return null;
    }

    private @Nullable ReplayedExample replay(String code, String brief, String reference) {
        Listing expected = new Listing(reference, reference, "", false, false);
        return confirmer.confirm(
                new Listing(code, code, brief, false, false).against(expected), method.inPackage(), false);
    }

    /** A text may be written without its quotes, a number without its suffix, and an array as its braces alone. */
    private static String source(String text, String type) {
        String written = text.strip();
        if (type.equals(String.class.getName()) && !written.startsWith("\"") && !written.equals("null")) {
            return Literals.of(text);
        } else if (type.matches("byte|short")) {
            return "(" + type + ") (" + written + ")";
        } else if (written.matches(type.equals("float") ? "-?[\\d.]+" : "-?\\d+")
                && type.matches("long|float|double")) {
            return written + Character.toUpperCase(type.charAt(0));
        }
        return type.endsWith("[]") && written.startsWith("{")
                ? "new " + type.replace('$', '.') + " " + written
                : written;
    }
}
