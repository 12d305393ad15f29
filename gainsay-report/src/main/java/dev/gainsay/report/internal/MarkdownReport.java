package dev.gainsay.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.diff.internal.result.Report;
import java.util.regex.Pattern;

/**
 * The outline for a pull request's comment or a job's summary.
 *
 * <p>All that comes from the code is in a code span or block. No escape would do: GitHub makes a mention of an
 * {@code @name} wherever else it stands.
 */
final class MarkdownReport {
    /** A comment holds 65,536 characters. The rest is left for what a workflow adds. */
    private static final int MOST_BYTES = 60_000;

    /** What the findings may take, so that there is room to say what was not examined. */
    private static final int MOST_BYTES_OF_FINDINGS = 45_000;

    private static final int LONGEST_LINE = 500;
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final StringBuilder out = new StringBuilder();
    private int bytes;
    private int leftOut;

    private MarkdownReport() {}

    static String write(Report report, Presentation presentation) {
        return write(RunOutline.of(report, presentation));
    }

    static String write(RunOutline outline) {
        MarkdownReport page = new MarkdownReport();
        page.add(
                "### Gainsay: " + outline.headline().apply(MarkdownReport::span) + "\n\n" + outline.counts(),
                MOST_BYTES);
        if (!outline.extent().isEmpty()) {
            page.add((span(outline.extent()) + " " + outline.advice()).strip(), MOST_BYTES);
        }
        for (ReviewOutline.Part finding : outline.findings()) {
            page.add("#### " + span(finding.title()) + "\n\n" + block(finding), MOST_BYTES_OF_FINDINGS);
        }
        for (ReviewOutline.Part section : outline.sections()) {
            page.add(
                    (section.title().equals(ReviewOutline.NOT_EXAMINED) ? "<details open>" : "<details>") + "<summary>"
                            + section.title() + "</summary>\n\n" + block(section) + "\n\n</details>",
                    MOST_BYTES);
        }
        return page.out
                + (page.leftOut == 0
                        ? ""
                        : "There is no room for " + page.leftOut + " more entries, which `--format json` lists.\n");
    }

    private void add(String paragraph, int limit) {
        int size = paragraph.getBytes(UTF_8).length + 2;
        if (bytes + size > limit) {
            leftOut++;
        } else {
            bytes += size;
            out.append(paragraph).append("\n\n");
        }
    }

    private static String span(String text) {
        String shown = shown(text);
        String fence = fence(shown, 1);
        String pad = shown.contains("`") ? " " : "";
        return fence + pad + shown + pad + fence;
    }

    private static String block(ReviewOutline.Part part) {
        StringBuilder lines = new StringBuilder();
        for (ReviewOutline.Line line : part.lines()) {
            char sign = switch (line.tone()) {
                case PLAIN -> ' ';
                case OLD -> '-';
                case NEW -> '+';
            };
            lines.append(sign).append(' ').append(shown(line.text())).append('\n');
        }
        return fenced("diff", lines);
    }

    /** The lines each end in a line feed. */
    static String fenced(String language, CharSequence lines) {
        String fence = fence(lines, 3);
        return fence + language + "\n" + lines + fence;
    }

    private static String shown(String text) {
        return ReviewOutline.inert(text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "..." : text);
    }

    /** Longer than any run of backticks in the text, so that nothing there can close it. */
    private static String fence(CharSequence text, int least) {
        return "`"
                .repeat(BACKTICKS
                        .matcher(text)
                        .results()
                        .mapToInt(run -> run.end() - run.start() + 1)
                        .reduce(least, Math::max));
    }
}
