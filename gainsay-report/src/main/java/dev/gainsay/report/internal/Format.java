package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.Report;

/** The forms that a report can take. */
public enum Format {
    TEXT,
    JSON,
    JUNIT;

    public String write(Report report, Presentation presentation) {
        return switch (this) {
            case TEXT -> new TextReport(report, presentation).write();
            case JSON -> JsonReport.write(report, presentation);
            case JUNIT -> JunitReport.write(report, presentation);
        };
    }
}
