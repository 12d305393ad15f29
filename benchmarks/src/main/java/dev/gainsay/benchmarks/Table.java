package dev.gainsay.benchmarks;

import java.util.Collection;
import java.util.Locale;

/** A table in Markdown. */
final class Table {
    private final StringBuilder text = new StringBuilder();

    Table(String... headings) {
        text.append("| ")
                .append(String.join(" | ", headings))
                .append(" |\n")
                .append("|---".repeat(headings.length))
                .append("|\n");
    }

    /** Adds a row, whose {@code format} has bars between the cells. */
    @SuppressWarnings("AnnotateFormatMethod")
    void row(String format, Object... values) {
        text.append("| ").append(String.format(Locale.ROOT, format, values)).append(" |\n");
    }

    static double median(Collection<? extends Number> values) {
        double[] sorted =
                values.stream().mapToDouble(Number::doubleValue).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
