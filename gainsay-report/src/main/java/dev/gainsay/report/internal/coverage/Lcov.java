package dev.gainsay.report.internal.coverage;

import dev.gainsay.agent.internal.cover.ProbeLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/** Coverage as an LCOV tracefile. The count of a line is the number of tests that reached it. */
public final class Lcov {
    private Lcov() {}

    public static String write(Coverage coverage) {
        StringBuilder out = new StringBuilder();
        for (SourceFile file : coverage.files()) {
            out.append("TN:\nSF:").append(file.name().replaceAll("\\R", " ")).append('\n');
            functions(file, out);
            SortedMap<Integer, Line> lines = file.lines();
            lines.values().removeIf(line -> line.rank() == Rank.DEAD);
            List<Boolean> branches = new ArrayList<>();
            lines.forEach((number, line) -> {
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

    private static void functions(SourceFile file, StringBuilder out) {
        StringBuilder counts = new StringBuilder();
        int found = 0;
        int hit = 0;
        for (Reached type : file.classes()) {
            for (ProbeLayout.Method method : type.methods()) {
                ProbeLayout.Segment first = method.segments().get(0);
                String name = (type.layout().name() + "::" + method.node().name + method.node().desc)
                        .replaceAll("[,\\s]", "_");
                int tests = type.tests(first.probe()).cardinality();
                if (first.line() > 0) {
                    out.append("FN:" + first.line() + "," + name + "\n");
                    counts.append("FNDA:" + tests + "," + name + "\n");
                    found++;
                    hit += Math.min(1, tests);
                }
            }
        }
        out.append(counts).append("FNF:" + found + "\nFNH:" + hit + "\n");
    }
}
