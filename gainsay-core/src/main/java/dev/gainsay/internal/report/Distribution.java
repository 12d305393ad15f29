package dev.gainsay.internal.report;

import dev.gainsay.internal.search.Findings;
import dev.gainsay.internal.search.LabelCounts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The labels, tables and discards of a search, as lines of text. */
final class Distribution {
    private static final int MAX_ROWS = 30;

    private Distribution() {}

    static void write(Findings findings, List<String> out) {
        LabelCounts tally = findings.tally();
        Map<String, Long> labels = new LinkedHashMap<>(tally.labels());
        tally.required().keySet().forEach(label -> labels.putIfAbsent(label, 0L));
        if (!labels.isEmpty() && tally.sampled() > 0) {
            table(
                    "Labels, of " + SearchReport.count(tally.sampled(), "random try", "random tries"),
                    labels,
                    tally.sampled(),
                    tally.required(),
                    out);
        }
        tally.tables().forEach((name, counts) -> {
            long total = counts.values().stream().mapToLong(Long::longValue).sum();
            table(name + ", of " + SearchReport.number(total), counts, total, Map.of(), out);
            counts.keySet().stream()
                    .filter(label -> tally.isUnseen(name, label))
                    .forEach(label -> out.add("  warning: " + label + " never ran"));
        });
        if (tally.discarded() > 0) {
            long all = tally.discarded() + findings.tries();
            table(
                    "Discarded, " + SearchReport.number(tally.discarded()) + " of "
                            + SearchReport.count(all, "input", "inputs"),
                    tally.discards(),
                    all,
                    Map.of(),
                    out);
        }
        if (!findings.examples().isEmpty()) {
            out.addAll(List.of("", "The simplest passing input for each label:"));
            findings.examples().forEach((label, draws) -> {
                out.add("  " + label);
                new Input(draws).lines().forEach(line -> out.add("    " + line));
            });
        }
    }

    private static void table(
            String title, Map<String, Long> counts, long total, Map<String, Double> required, List<String> out) {
        out.addAll(List.of("", title + ":"));
        List<Map.Entry<String, Long>> rows = new ArrayList<>(counts.entrySet());
        rows.sort(Map.Entry.<String, Long>comparingByValue().reversed());
        int hidden = 0;
        for (int i = 0; i < rows.size(); i++) {
            String label = rows.get(i).getKey();
            double percent = 100.0 * rows.get(i).getValue() / Math.max(1, total);
            Double needed = required.get(label);
            if (i >= MAX_ROWS && needed == null) {
                hidden++;
            } else {
                String note = needed == null
                        ? ""
                        : "  (" + (percent < needed ? "warning: " : "")
                                + BigDecimal.valueOf(needed)
                                        .stripTrailingZeros()
                                        .toPlainString() + "% required)";
                out.add(String.format(Locale.ROOT, "  %5.1f%%  %s%s", percent, label, note));
            }
        }
        if (hidden > 0) {
            out.add("  and " + SearchReport.number(hidden) + " more");
        }
    }
}
