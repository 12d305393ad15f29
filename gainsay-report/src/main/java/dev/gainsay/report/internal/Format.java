package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.report.internal.page.Page;

/** The forms that a report can take. */
public enum Format {
    TEXT,
    JSON,
    MARKDOWN,
    SARIF,
    HTML,
    JUNIT;

    public String write(Report report, Presentation presentation) {
        return switch (this) {
            case TEXT -> TextReport.write(report, presentation);
            case MARKDOWN -> MarkdownReport.write(report, presentation);
            case SARIF -> SarifReport.write(report, presentation);
            case HTML -> Page.write(presentation.coverage(), report);
            case JSON -> JsonReport.write(report, presentation);
            case JUNIT -> JunitReport.write(report, presentation);
        };
    }

    public String write(MutationReport report, Presentation presentation) {
        return switch (this) {
            case TEXT -> TextReport.write(RunOutline.of(report), presentation);
            case MARKDOWN -> MarkdownReport.write(RunOutline.of(report));
            case SARIF -> SarifReport.write(report, presentation);
            case HTML ->
                Page.ofMutants(
                        presentation.coverage(),
                        RunOutline.of(report).headline().apply(name -> name),
                        report.leftOut());
            case JSON -> MutationJson.write(report);
            case JUNIT -> new MissingTests(report).inOneClass(presentation.name());
        };
    }
}
