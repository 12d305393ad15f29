package dev.gainsay.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import java.net.URLEncoder;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The report in SARIF 2.1.0, for code scanning: a result for each cause, at its changed lines. */
final class SarifReport {
    /** GitHub shows no more. */
    private static final int MOST_RESULTS = 5000;

    private final Presentation presentation;
    private final ArrayNode rules;
    private final ArrayNode results;

    private SarifReport(ObjectNode run, Presentation presentation) {
        this.presentation = presentation;
        rules = run.putObject("tool").putObject("driver").put("name", "Gainsay").putArray("rules");
        results = run.putArray("results");
    }

    static String write(Report report, Presentation presentation) {
        JsonMapper mapper = new JsonMapper();
        ObjectNode log = mapper.createObjectNode()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject();
        run.putArray("invocations").addObject().put("executionSuccessful", !report.interrupted());
        new SarifReport(run, presentation).fill(report);
        return JsonText.of(json -> mapper.writeTree(json, log));
    }

    private void fill(Report report) {
        String finding = report.word(Verdict.DIFFERS);
        rule(finding, report.isCheck() ? "An input breaks an assert" : "The change makes an input end differently");
        ReviewOutline outline = new ReviewOutline(report, presentation);
        for (Cause cause : Cause.in(report)) {
            MethodName method = cause.cases().get(0).method();
            String text = outline.finding(cause, List.of()).lines().stream()
                    .map(line -> ReviewOutline.inert(line.text()))
                    .collect(Collectors.joining("\n"));
            result(
                    finding,
                    report.isCheck() ? "error" : "warning",
                    text,
                    Objects.requireNonNullElse(cause.place(), Completeness.placeOf(method)));
        }
        if (!report.with(Verdict.SLOWER).isEmpty()) {
            rule("slower", "A method's steps grow faster with its input than before");
            methods("slower", "warning", report.with(Verdict.SLOWER));
        }
        rule("unproved", "An assert demands a proof, and has none");
        methods("unproved", "error", report.owingProof());
        rule("removed", "A public method is gone");
        methods("removed", "note", report.with(Verdict.REMOVED));
        rule("unreached", "No input reached these changed lines");
        report.unreached().forEach(place -> result("unreached", "note", "No input reached this change.", place));
        rule("skipped", "A method was not examined");
        methods("skipped", "note", report.with(Verdict.SKIPPED));
        rule("unexamined", "A change was neither proved nor run");
        for (Completeness.Gap gap : report.completeness().gaps()) {
            result("unexamined", "warning", ReviewOutline.inert("This was not examined: " + gap.reason()), gap.place());
        }
    }

    private void rule(String id, String description) {
        rules.addObject().put("id", id).putObject("shortDescription").put("text", description);
    }

    private void methods(String rule, String level, List<MethodResult> methods) {
        for (MethodResult method : methods) {
            String reason = method.reason() == null ? "." : ": " + method.reason();
            result(
                    rule,
                    level,
                    ReviewOutline.inert(method.method().brief() + " is " + rule + reason),
                    Completeness.placeOf(method.method()));
        }
    }

    private void result(String rule, String level, String text, Place place) {
        if (results.size() == MOST_RESULTS) {
            return;
        }
        ObjectNode result = results.addObject().put("ruleId", rule).put("level", level);
        // In a message, brackets would make a link and braces a placeholder.
        result.putObject("message")
                .put("text", doubleBraces(text.replace("](", "] (")))
                .put("markdown", doubleBraces(MarkdownReport.fenced("", text + "\n")));
        ObjectNode location = result.putArray("locations").addObject().putObject("physicalLocation");
        location.putObject("artifactLocation")
                .put(
                        "uri",
                        URLEncoder.encode(presentation.locate().apply(place.file()), UTF_8)
                                .replace("+", "%20")
                                .replace("%2F", "/"));
        List<Integer> lines = place.lines().isEmpty() ? List.of(1) : place.lines();
        location.putObject("region").put("startLine", lines.get(0)).put("endLine", lines.get(lines.size() - 1));
    }

    private static String doubleBraces(String text) {
        return text.replace("{", "{{").replace("}", "}}");
    }
}
