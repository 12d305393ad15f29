package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.MethodName;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Place;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.report.internal.Cause.Case;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** The report that a reviewer reads: the findings by their cause, then all that the run cannot vouch for. */
final class TextReport {
    private static final int MOST_NAMES = 6;
    private static final int MOST_PLACES = 25;
    private static final String BOLD = "1";
    private static final String RED = "31";
    private static final String GREEN = "32";
    private static final String PLAIN = "";

    private final Report report;
    private final Presentation presentation;
    private final StringBuilder out = new StringBuilder();

    TextReport(Report report, Presentation presentation) {
        this.report = report;
        this.presentation = presentation;
    }

    String write() {
        Map<String, List<Cause>> refusals = new LinkedHashMap<>();
        for (Cause cause : Cause.in(report)) {
            if (cause.isOnlyRefusalOfNull()) {
                refusals.computeIfAbsent(cause.cases().get(0).gist(), any -> new ArrayList<>())
                        .add(cause);
            } else {
                cause(cause, List.of());
            }
        }
        refusals.values().forEach(alike -> cause(alike.get(0), alike.subList(1, alike.size())));
        List<MethodResult> removed = report.with(Verdict.REMOVED);
        section(
                "Removed",
                removed.stream().map(method -> method.method().brief()).toList());
        section(
                "Notes, which are not findings",
                byText(
                        report.methods().stream()
                                .filter(method -> method.verdict() != Verdict.DIFFERS)
                                .toList(),
                        MethodResult::notes));
        proofs();
        section(
                "Not examined",
                byText(report.with(Verdict.SKIPPED), method -> List.of(String.valueOf(method.reason()))));
        section(
                "Changed lines that no input reached",
                report.unreached().stream().map(this::place).toList());
        line(BOLD, report.isCheck() ? checkHeadline() : headline());
        line(PLAIN, counts());
        return out.toString();
    }

    /** In a large diff most methods are beyond the prover, and saying why of each would bury the rest. */
    private void proofs() {
        section(
                "Proved",
                byText(
                        report.with(Verdict.PROVED),
                        method -> List.of("assuming that "
                                + String.join("; ", method.proof().assumptions()))));
        Function<MethodResult, List<String>> reason =
                method -> Stream.ofNullable(method.reason()).toList();
        section("Not proved, though an assert demands it", byText(report.owingProof(), reason));
        List<MethodResult> tested = report.with(Verdict.TESTED).stream()
                .filter(method -> !method.proof().owed())
                .toList();
        section(
                "Tested, not proved",
                report.isCheck() || tested.size() <= MOST_NAMES ? byText(tested, reason) : List.of());
    }

    private String checkHeadline() {
        int failing = report.with(Verdict.DIFFERS).size();
        String where = " in " + report.next() + (report.interrupted() ? ", when the run was interrupted." : ".");
        if (failing > 0) {
            return failing + (failing == 1 ? " method fails" : " methods fail") + where;
        } else if (report.with(Verdict.SKIPPED).size() == report.methods().size()) {
            return "NOTHING WAS EXAMINED: "
                    + (report.methods().isEmpty() ? "no method can reach an assert" : "every method was skipped")
                    + where;
        }
        return (report.owingProof().isEmpty() ? "No failure was found" : "A proof that an assert demands is missing")
                + where;
    }

    /** Takes the other changes that do no more than this one does. */
    private void cause(Cause cause, List<Cause> alike) {
        Place place = cause.place();
        line(BOLD, place == null ? cause.cases().get(0).method().brief() : place(place));
        List<Case> shown = cause.shown();
        for (Case each : shown) {
            each.example().brief().lines().forEach(code -> line(PLAIN, "  " + code));
            if (report.isCheck()) {
                each.example().failure().forEach(text -> line(RED, "  " + text));
            } else {
                line(RED, "    old: " + each.example().old());
                line(GREEN, "    new: " + each.example().next());
            }
        }
        List<MethodName> others = cause.cases().stream()
                .map(Case::method)
                .filter(method -> shown.stream().noneMatch(each -> each.method().equals(method)))
                .distinct()
                .toList();
        if (!others.isEmpty()) {
            line(PLAIN, "  Also seen through " + names(others));
        }
        if (!alike.isEmpty()) {
            line(
                    PLAIN,
                    "  Likewise for null, from " + alike.size()
                            + (alike.size() == 1 ? " other change: " : " other changes: ")
                            + names(alike.stream()
                                    .flatMap(other -> other.cases().stream())
                                    .map(Case::method)
                                    .distinct()
                                    .toList()));
        }
        out.append('\n');
    }

    private String place(Place place) {
        return (presentation.locate().apply(place.file()) + (place.lines().isEmpty() ? "" : ":" + ranges(place.lines()))
                        + "  " + place.member())
                .strip();
    }

    /** {@code 3-5,9} for 3, 4, 5 and 9. */
    private static String ranges(List<Integer> lines) {
        StringJoiner ranges = new StringJoiner(",");
        int first = 0;
        for (int i = 0; i < lines.size(); i++) {
            if (i + 1 == lines.size() || lines.get(i + 1) != lines.get(i) + 1) {
                ranges.add(lines.get(first) + (first == i ? "" : "-" + lines.get(i)));
                first = i + 1;
            }
        }
        return ranges.toString();
    }

    /** Each text once, with the methods that it is said of. */
    private static List<String> byText(List<MethodResult> methods, Function<MethodResult, List<String>> texts) {
        Map<String, List<MethodName>> grouped = new LinkedHashMap<>();
        methods.forEach(method -> texts.apply(method)
                .forEach(text ->
                        grouped.computeIfAbsent(text, any -> new ArrayList<>()).add(method.method())));
        return grouped.entrySet().stream()
                .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
                .map(group -> names(group.getValue()) + ": " + group.getKey())
                .toList();
    }

    private static String names(List<MethodName> methods) {
        List<String> names = methods.stream()
                .map(method -> method.brief().replaceFirst("\\(.*", ""))
                .distinct()
                .toList();
        String listed = methods.size() == 1
                ? methods.get(0).brief()
                : String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMES)));
        return names.size() > MOST_NAMES ? listed + " and " + (names.size() - MOST_NAMES) + " more" : listed;
    }

    private void section(String title, List<String> lines) {
        if (!lines.isEmpty()) {
            line(BOLD, title);
            lines.stream().limit(MOST_PLACES).forEach(text -> line(PLAIN, "  " + text));
            if (lines.size() > MOST_PLACES) {
                line(PLAIN, "  and " + (lines.size() - MOST_PLACES) + " more, which --format json lists");
            }
            out.append('\n');
        }
    }

    private String headline() {
        int differing = report.with(Verdict.DIFFERS).size();
        int examined = differing
                + report.with(Verdict.TESTED).size()
                + report.with(Verdict.PROVED).size();
        String between = " between " + report.old() + " and " + report.next()
                + (report.interrupted() ? ", when the run was interrupted." : ".");
        if (differing > 0) {
            return differing + (differing == 1 ? " method behaves" : " methods behave") + " differently" + between;
        } else if (examined == 0 && !report.with(Verdict.SKIPPED).isEmpty()) {
            return "NOTHING WAS EXAMINED: every method that a change can affect was skipped" + between;
        }
        return (examined == 0 && report.methods().stream().noneMatch(MethodResult::accepted)
                        ? "No method is affected by a change"
                        : "No difference was found")
                + between;
    }

    private String counts() {
        StringJoiner counts = new StringJoiner(", ");
        for (Verdict verdict : Verdict.values()) {
            if (verdict != Verdict.DIFFERS && !report.with(verdict).isEmpty()) {
                counts.add(report.with(verdict).size() + " " + verdict.word());
            }
        }
        long accepted = report.methods().stream().filter(MethodResult::accepted).count();
        if (accepted > 0) {
            counts.add(accepted + " accepted");
        }
        long inputs = report.methods().stream()
                .mapToLong(method -> method.effort().inputs())
                .sum();
        return counts.add(String.format(Locale.ROOT, "%,d inputs", inputs)).add("seed " + report.seed()) + ".";
    }

    /** Names and messages come from the code under examination, and must not steer the terminal. */
    private void line(String style, String text) {
        String safe = text.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
        out.append(presentation.colour() && !style.isEmpty() ? "\033[" + style + "m" + safe + "\033[0m" : safe)
                .append('\n');
    }
}
