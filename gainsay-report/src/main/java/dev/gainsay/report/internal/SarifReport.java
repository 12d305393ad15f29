package dev.gainsay.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.MutantVerdict;
import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.internal.store.Rows;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report in SARIF 2.1.0, for code scanning: a result for each cause, at its changed lines. */
final class SarifReport {
    /** GitHub shows no more. */
    private static final int MOST_RESULTS = 5000;

    private static final int MOST_LINES = 100;

    private final Map<String, Integer> alerts = new HashMap<>();
    private final Presentation presentation;
    private final ArrayNode rules;
    private final ArrayNode results;

    private SarifReport(ObjectNode run, Presentation presentation) {
        this.presentation = presentation;
        rules = run.putObject("tool").putObject("driver").put("name", "Gainsay").putArray("rules");
        results = run.putArray("results");
    }

    static String write(Report report, Presentation presentation) {
        return write(report.interrupted(), presentation, sarif -> sarif.fill(report));
    }

    static String write(MutationReport report, Presentation presentation) {
        return write(report.interrupted(), presentation, sarif -> sarif.fill(report));
    }

    private static String write(boolean interrupted, Presentation presentation, Consumer<SarifReport> content) {
        JsonMapper mapper = new JsonMapper();
        ObjectNode log = mapper.createObjectNode()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject();
        run.putArray("invocations").addObject().put("executionSuccessful", !interrupted);
        content.accept(new SarifReport(run, presentation));
        return JsonText.of(json -> mapper.writeTree(json, log));
    }

    private void fill(Report report) {
        SarifRule finding = report.isCheck() ? SarifRule.FAILS : SarifRule.DIFFERS;
        rule(finding);
        ReviewOutline outline = new ReviewOutline(report, presentation);
        for (Cause cause : Cause.in(report)) {
            MethodName method = cause.cases().get(0).method();
            String text = outline.finding(cause, List.of()).lines().stream()
                    .map(line -> ReviewOutline.inert(line.text()))
                    .collect(Collectors.joining("\n"));
            result(finding, text, Objects.requireNonNullElse(cause.place(), Completeness.placeOf(method)));
        }
        if (!report.with(Verdict.SLOWER).isEmpty()) {
            methods(SarifRule.SLOWER, report.with(Verdict.SLOWER));
        }
        methods(SarifRule.UNPROVED, report.owingProof());
        methods(SarifRule.REMOVED, report.with(Verdict.REMOVED));
        rule(SarifRule.UNREACHED);
        report.unreached().forEach(place -> result(SarifRule.UNREACHED, "No input reached this change.", place));
        methods(SarifRule.SKIPPED, report.with(Verdict.SKIPPED));
        rule(SarifRule.UNEXAMINED);
        for (Completeness.Gap gap : report.completeness().gaps()) {
            result(SarifRule.UNEXAMINED, ReviewOutline.inert("This was not examined: " + gap.reason()), gap.place());
        }
    }

    private void fill(MutationReport report) {
        mutants(SarifRule.SURVIVED, report.with(MutantVerdict.SURVIVED));
        mutants(SarifRule.UNTESTED, report.with(MutantVerdict.UNREACHED));
        mutants(SarifRule.UNDECIDED, report.with(MutantVerdict.UNDECIDED));
    }

    private void mutants(SarifRule rule, List<MutantResult> mutants) {
        rule(rule);
        for (MutantResult mutant : mutants) {
            MutantResult.Fault fault = mutant.fault();
            String text = Stream.concat(
                            Stream.of("No test fails with this fault: " + fault.change()),
                            MutationOutline.finding(mutant).lines().stream().map(ReviewOutline.Line::text))
                    .map(ReviewOutline::inert)
                    .collect(Collectors.joining("\n"));
            result(rule, text, new Place(fault.file(), List.of(fault.line()), 0, fault.key()));
        }
    }

    private void rule(SarifRule rule) {
        ObjectNode described = rules.addObject().put("id", rule.id());
        described.putObject("shortDescription").put("text", rule.title);
        described.putObject("fullDescription").put("text", rule.meaning);
        described.putObject("help").put("text", rule.help);
    }

    private void methods(SarifRule rule, List<MethodResult> methods) {
        rule(rule);
        for (MethodResult method : methods) {
            String reason = method.reason() == null ? "." : ": " + method.reason();
            result(
                    rule,
                    ReviewOutline.inert(method.method().brief() + " is " + rule.id() + reason),
                    Completeness.placeOf(method.method()));
        }
    }

    private void result(SarifRule rule, String text, Place place) {
        if (results.size() == MOST_RESULTS) {
            return;
        }
        ObjectNode result = results.addObject().put("ruleId", rule.id()).put("level", rule.level);
        // In a message, brackets would make a link and braces a placeholder.
        result.putObject("message")
                .put("text", doubleBraces(text.replace("](", "] (")))
                .put("markdown", doubleBraces(MarkdownReport.fenced("", text + "\n")));
        String file = presentation.locate().apply(place.file());
        List<Integer> lines = place.lines().isEmpty() ? List.of(1) : place.lines();
        // GitHub shows an alert on a pull request only if all its lines were edited, so it gets one.
        locate(result.putArray("locations").addObject(), file, lines.get(0));
        for (int i = 1; i < Math.min(lines.size(), MOST_LINES); i++) {
            locate(result.withArray("relatedLocations").addObject().put("id", i), file, lines.get(i));
        }
        // By the member, so that an alert stays the same one while lines move and examples change.
        String alert = Rows.digest(rule.id() + " " + file + " " + place.member());
        result.putObject("partialFingerprints")
                .put("primaryLocationLineHash", alert + ":" + alerts.merge(alert, 1, Integer::sum));
    }

    private static void locate(ObjectNode location, String file, int line) {
        ObjectNode physical = location.putObject("physicalLocation");
        physical.putObject("artifactLocation")
                .put("uri", URLEncoder.encode(file, UTF_8).replace("+", "%20").replace("%2F", "/"));
        physical.putObject("region").put("startLine", line).put("endLine", line);
    }

    private static String doubleBraces(String text) {
        return text.replace("{", "{{").replace("}", "}}");
    }
}
