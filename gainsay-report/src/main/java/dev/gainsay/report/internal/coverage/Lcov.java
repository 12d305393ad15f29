package dev.gainsay.report.internal.coverage;

import dev.gainsay.agent.internal.cover.ProbeLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Coverage as an LCOV tracefile. The count of a line is the number of tests that reached it. */
public final class Lcov {
    private Lcov() {}

    public static String write(Coverage coverage) {
        StringBuilder out = new StringBuilder();
        for (SourceFile file : coverage.files()) {
            out.append("TN:\nSF:").append(file.name().replaceAll("\\R", " ")).append('\n');
            SortedMap<Integer, Line> lines = file.lines();
            lines.values().removeIf(line -> line.rank() == Rank.DEAD);
            functions(file, lines, out);
            List<Boolean> branches = new ArrayList<>();
            lines.forEach((number, line) -> {
                // Readers refuse a line that ran without any of its branches, as one that only makes a lambda does.
                if (isHit(line) && !line.branches().contains(true)) {
                    return;
                }
                for (int i = 0; i < line.branches().size(); i++) {
                    String taken =
                            !line.rank().isReached() ? "-" : line.branches().get(i) ? "1" : "0";
                    out.append("BRDA:" + number + ",0," + i + "," + taken + "\n");
                }
                branches.addAll(line.branches());
            });
            out.append("BRF:" + branches.size() + "\nBRH:" + Collections.frequency(branches, true) + "\n");
            lines.forEach((number, line) ->
                    out.append("DA:" + number + "," + line.tests().cardinality() + "\n"));
            long hit = lines.values().stream()
                    .filter(line -> line.rank().isReached())
                    .count();
            out.append("LF:" + lines.size() + "\nLH:" + hit + "\nend_of_record\n");
        }
        return out.toString();
    }

    private record ListedMethod(String name, int line, int tests) {}

    /**
     * Readers take a function to last until the next begins, and refuse one that is not hit if a line of it is. So one that
     * is followed by other code, as in an anonymous class, is told its end, and one within a line that ran is left out.
     */
    private static void functions(SourceFile file, SortedMap<Integer, Line> lines, StringBuilder out) {
        List<ListedMethod> entries = entries(file);
        entries.removeIf(entry -> !lines.containsKey(entry.line) || isHit(lines.get(entry.line)) != (entry.tests > 0));
        var starts =
                new TreeSet<Integer>(entries.stream().map(ListedMethod::line).toList());
        for (ListedMethod entry : entries) {
            SortedMap<Integer, Line> span =
                    lines.subMap(entry.line, Objects.requireNonNullElse(starts.higher(entry.line), Integer.MAX_VALUE));
            String end = span.keySet().stream()
                    .filter(number -> entry.tests == 0 && isHit(span.get(number)))
                    .findFirst()
                    .map(foreign -> span.headMap(foreign).lastKey() + ",")
                    .orElse("");
            out.append("FN:" + entry.line + "," + end + entry.name + "\n");
        }
        entries.forEach(entry -> out.append("FNDA:" + entry.tests + "," + entry.name + "\n"));
        long hit = entries.stream().filter(entry -> entry.tests > 0).count();
        out.append("FNF:" + entries.size() + "\nFNH:" + hit + "\n");
    }

    private static boolean isHit(@Nullable Line line) {
        return line != null && !line.tests().isEmpty();
    }

    /** A lambda's lines belong to the method around it. */
    private static List<ListedMethod> entries(SourceFile file) {
        List<ListedMethod> entries = new ArrayList<>();
        for (Reached type : file.classes()) {
            for (ProbeLayout.Method method : type.methods()) {
                ProbeLayout.Segment first = method.segments().get(0);
                String name = type.layout().name() + "::" + method.node().name + method.node().desc;
                if (!method.node().name.contains("lambda$")) {
                    entries.add(new ListedMethod(
                            name.replaceAll("[,\\s]", "_"),
                            first.line(),
                            type.tests(first.probe()).cardinality()));
                }
            }
        }
        return entries;
    }
}
