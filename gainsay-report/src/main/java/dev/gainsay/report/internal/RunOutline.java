package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.report.internal.ReviewOutline.Part;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * What the reports for people tell of a run, whatever its command.
 *
 * @param headline is given the way to write a name that came from the user
 * @param leads whether the headline comes before the findings in a terminal
 */
record RunOutline(
        Function<UnaryOperator<String>, String> headline,
        boolean leads,
        List<Part> findings,
        List<Part> sections,
        String counts,
        String extent,
        String advice) {
    static RunOutline of(Report report, Presentation presentation) {
        ReviewOutline review = new ReviewOutline(report, presentation);
        return new RunOutline(
                review::headline,
                report.isAllProved() && !report.isCheck(),
                review.findings,
                review.sections,
                review.counts(),
                review.extent(),
                review.advice());
    }

    static RunOutline of(MutationReport report) {
        MutationOutline mutants = new MutationOutline(report);
        return new RunOutline(
                mutants::headline, false, mutants.findings, mutants.sections, mutants.counts(), "", mutants.advice());
    }
}
