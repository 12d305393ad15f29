package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.Report;
import java.util.stream.Stream;

/** The outline for a terminal. */
final class TextReport {
    private static final String BOLD = "1";
    private static final String PLAIN = "";

    private final boolean colour;
    private final StringBuilder out = new StringBuilder();

    private TextReport(boolean colour) {
        this.colour = colour;
    }

    static String write(Report report, Presentation presentation) {
        return write(RunOutline.of(report, presentation), presentation);
    }

    static String write(RunOutline outline, Presentation presentation) {
        TextReport text = new TextReport(presentation.colour());
        if (outline.leads()) {
            text.line(BOLD, outline.headline().apply(name -> name));
            text.out.append('\n');
        }
        outline.findings().forEach(text::part);
        outline.sections().forEach(text::part);
        if (!outline.leads()) {
            text.line(BOLD, outline.headline().apply(name -> name));
        }
        Stream.of(outline.counts(), outline.extent(), outline.advice())
                .filter(line -> !line.isEmpty())
                .forEach(line -> text.line(PLAIN, line));
        return text.out.toString();
    }

    private void part(ReviewOutline.Part part) {
        line(BOLD, part.title());
        for (ReviewOutline.Line line : part.lines()) {
            String style = switch (line.tone()) {
                case PLAIN -> PLAIN;
                case OLD -> "31";
                case NEW -> "32";
            };
            line(style, "  " + line.text());
        }
        out.append('\n');
    }

    private void line(String style, String text) {
        String safe = ReviewOutline.inert(text);
        out.append(colour && !style.isEmpty() ? "\033[" + style + "m" + safe + "\033[0m" : safe)
                .append('\n');
    }
}
