package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.report.internal.Cause.Case;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a reviewer is told, in whatever form: the findings by their cause, then all that the run cannot vouch for. */
final class ReviewOutline {
    static final String NOT_EXAMINED = "Not examined";

    private static final int MOST_NAMES = 6;
    private static final int MOST_PLACES = 25;

    /** What a line is about. */
    enum Tone {
        PLAIN,
        /** The old outcome, or a failure. */
        OLD,
        NEW
    }

    record Line(Tone tone, String text) {}

    /** A finding or a section. */
    record Part(String title, List<Line> lines) {}

    private final Report report;
    private final Presentation presentation;
    final List<Part> findings = new ArrayList<>();
    final List<Part> sections = new ArrayList<>();

    ReviewOutline(Report report, Presentation presentation) {
        this.report = report;
        this.presentation = presentation;
        Map<String, List<Cause>> refusals = new LinkedHashMap<>();
        for (Cause cause : Cause.in(report)) {
            if (cause.isOnlyRefusalOfNull()) {
                refusals.computeIfAbsent(cause.cases().get(0).gist(), any -> new ArrayList<>())
                        .add(cause);
            } else {
                findings.add(finding(cause, List.of()));
            }
        }
        refusals.values().forEach(alike -> findings.add(finding(alike.get(0), alike.subList(1, alike.size()))));
        report.with(Verdict.SLOWER).forEach(method -> findings.add(slower(method)));
        section("Renamed, moved or given another signature", Replacements.lines(report.gone()));
        List<MethodResult> removed =
                report.gone().stream().filter(method -> method.now() == null).toList();
        section("Removed", byClass(removed));
        section(
                "Notes, which are not findings",
                byText(
                        report.methods().stream()
                                .filter(method -> method.verdict() != Verdict.DIFFERS)
                                .toList(),
                        MethodResult::notes));
        proofs();
        Set<String> said = report.completeness().gaps().stream()
                .map(Completeness.Gap::signature)
                .collect(Collectors.toSet());
        List<MethodResult> skipped = report.with(Verdict.SKIPPED).stream()
                .filter(method -> !said.contains(method.signature()))
                .toList();
        section("Skipped", byText(skipped, method -> List.of(String.valueOf(method.reason()))));
        section(
                "Changed lines that no input reached",
                report.unreached().stream()
                        .filter(place -> !isGap(place))
                        .map(this::place)
                        .toList());
        section(
                NOT_EXAMINED,
                report.completeness().gaps().stream()
                        .map(gap -> place(gap.place()) + ": " + gap.reason())
                        .toList());
    }

    private boolean isGap(Place place) {
        return report.completeness().gaps().stream()
                .anyMatch(gap -> gap.place().change() == place.change()
                        && gap.place().file().equals(place.file()));
    }

    /** Names and messages come from the code under examination, and must not steer a terminal or reorder a line. */
    static String inert(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\p{Cs}]", "?");
    }

    /** {@code quote} writes the name of a side. */
    String headline(UnaryOperator<String> quote) {
        Report.Share share = report.share();
        String end = (share == null ? "" : ", in shard " + share.shard())
                + (report.interrupted() ? ", when the run was interrupted." : ".");
        return report.isCheck()
                ? checkHeadline(" in " + quote.apply(report.next()) + end)
                : diffHeadline(" between " + quote.apply(report.old()) + " and " + quote.apply(report.next()) + end);
    }

    /** Why a method of a diff has no proof is of no use to a reviewer, unless that fails the run. */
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
        if (presentation.demandsProofs()) {
            section(
                    "Tested, not proved",
                    byText(tested, method -> List.of(Objects.requireNonNullElse(method.reason(), "it has no proof"))));
        } else if (report.isCheck()) {
            section("Tested, not proved", byText(tested, reason));
        }
    }

    private String checkHeadline(String where) {
        int failing = report.with(Verdict.DIFFERS).size();

        if (failing > 0) {
            return failing + (failing == 1 ? " method fails" : " methods fail") + where;
        } else if (report.with(Verdict.SKIPPED).size() == report.methods().size()) {
            return "NOTHING WAS EXAMINED: "
                    + (report.methods().isEmpty() ? "no method can reach an assert" : "every method was skipped")
                    + where;
        }
        return report.owingProof().isEmpty()
                ? unlessIncomplete("No failure was found") + where
                : "A proof that an assert demands is missing" + where;
    }

    private String unlessIncomplete(String allClear) {
        return report.completeness().isComplete()
                ? allClear
                : "INCOMPLETE: " + allClear.toLowerCase(Locale.ROOT) + " in what was examined";
    }

    /** {@code alike} are the other changes that do no more than this one does. */
    Part finding(Cause cause, List<Cause> alike) {
        List<Line> lines = new ArrayList<>();
        List<Case> shown = cause.shown();
        for (Case each : shown) {
            each.example().lines().forEach(code -> lines.add(new Line(Tone.PLAIN, code)));
            if (report.isCheck()) {
                each.example().failure().forEach(text -> lines.add(new Line(Tone.OLD, text)));
            } else {
                lines.add(new Line(Tone.OLD, "  old: " + each.example().old()));
                lines.add(new Line(Tone.NEW, "  new: " + each.example().next()));
            }
        }
        List<MethodName> others = cause.cases().stream()
                .map(Case::method)
                .filter(method -> shown.stream().noneMatch(each -> each.method().equals(method)))
                .distinct()
                .toList();
        if (!others.isEmpty()) {
            lines.add(new Line(Tone.PLAIN, "Also seen through " + names(others)));
        }
        if (!alike.isEmpty()) {
            lines.add(new Line(
                    Tone.PLAIN,
                    "Likewise for null, from " + alike.size()
                            + (alike.size() == 1 ? " other change: " : " other changes: ")
                            + names(alike.stream()
                                    .flatMap(other -> other.cases().stream())
                                    .map(Case::method)
                                    .distinct()
                                    .toList())));
        }
        Place place = cause.place();
        return new Part(place == null ? cause.cases().get(0).method().brief() : place(place), lines);
    }

    static Part slower(MethodResult method) {
        List<Line> lines = new ArrayList<>();
        for (ReplayedExample example : method.examples()) {
            example.brief().lines().forEach(code -> lines.add(new Line(Tone.PLAIN, code)));
            lines.add(new Line(Tone.OLD, "  old: " + example.old()));
            lines.add(new Line(Tone.NEW, "  new: " + example.next()));
        }
        return new Part(method.method().brief() + " is slower: " + method.reason(), lines);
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

    /** Each text once, with the methods that it is said of. Their parameters show, since it may be false of an overload. */
    private static List<String> byText(List<MethodResult> methods, Function<MethodResult, List<String>> texts) {
        Map<String, List<MethodName>> grouped = new LinkedHashMap<>();
        methods.forEach(method -> texts.apply(method)
                .forEach(text ->
                        grouped.computeIfAbsent(text, any -> new ArrayList<>()).add(method.method())));
        return grouped.entrySet().stream()
                .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
                .map(group ->
                        listed(group.getValue().stream().map(MethodName::brief).toList()) + ": " + group.getKey())
                .toList();
    }

    /** A line for each method, or one for all of a class that has many, as one has that is gone with all that it inherited. */
    private static List<String> byClass(List<MethodResult> methods) {
        return methods.stream()
                .map(MethodResult::method)
                .collect(Collectors.groupingBy(
                        MethodName::type,
                        LinkedHashMap::new,
                        Collectors.mapping(MethodName::brief, Collectors.toList())))
                .values()
                .stream()
                .flatMap(names -> names.size() > MOST_NAMES ? Stream.of(listed(names)) : names.stream())
                .toList();
    }

    private static String names(List<MethodName> methods) {
        return methods.size() == 1
                ? methods.get(0).brief()
                : listed(methods.stream()
                        .map(method -> method.brief().replaceFirst("\\(.*", ""))
                        .distinct()
                        .toList());
    }

    static String listed(List<String> names) {
        String listed = String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMES)));
        return names.size() > MOST_NAMES ? listed + " and " + (names.size() - MOST_NAMES) + " more" : listed;
    }

    private void section(String title, List<String> lines) {
        if (!lines.isEmpty()) {
            Stream<String> rest = lines.size() > MOST_PLACES
                    ? Stream.of("and " + (lines.size() - MOST_PLACES) + " more, which --format json lists")
                    : Stream.empty();
            sections.add(new Part(
                    title,
                    Stream.concat(lines.stream().limit(MOST_PLACES), rest)
                            .map(text -> new Line(Tone.PLAIN, text))
                            .toList()));
        }
    }

    private String diffHeadline(String between) {
        int differing = report.with(Verdict.DIFFERS).size();
        int slower = report.with(Verdict.SLOWER).size();
        int examined = differing
                + report.with(Verdict.TESTED).size()
                + report.with(Verdict.PROVED).size();

        if (differing > 0) {
            return differing + (differing == 1 ? " method behaves" : " methods behave") + " differently" + between;
        } else if (slower > 0) {
            return slower + (slower == 1 ? " method has" : " methods have") + " become slower" + between;
        } else if (examined == 0 && !report.with(Verdict.SKIPPED).isEmpty()) {
            return "NOTHING WAS EXAMINED: every method that a change can affect was skipped" + between;
        }
        if (report.isAllProved()) {
            return "Every change is proved to keep the behaviour" + between;
        } else if (examined == 0 && !report.completeness().isComplete()) {
            return "NOTHING WAS EXAMINED of the change" + between;
        } else if (examined == 0 && report.methods().stream().noneMatch(MethodResult::accepted)) {
            return "No method is affected by a change" + between;
        }
        return unlessIncomplete("No difference was found") + between;
    }

    /** How much was compared. Empty if nothing changed, and for a shard that leaves no gap, which cannot know. */
    String extent() {
        Completeness completeness = report.completeness();
        String unit = report.isCheck() ? "assert" : "change";
        Report.Share share = report.share();
        StringJoiner sentences = new StringJoiner(" ");
        if (share != null && share.shard().count() > 1) {
            if (!completeness.isComplete()) {
                sentences.add("This shard leaves " + count(completeness.gaps().size(), unit) + " unexamined.");
            }
        } else if (completeness.total() > 0) {
            sentences.add("Examined " + completeness.examined() + " of " + count(completeness.total(), unit) + ".");
        }
        int lines = report.unreached().stream()
                .mapToInt(place -> place.lines().size())
                .sum();
        if (lines > 0) {
            sentences.add("No input reached " + count(lines, "changed line") + ".");
        }
        if (!completeness.isComplete()) {
            List<String> names = completeness.gaps().stream()
                    .map(gap -> gap.place().member().isEmpty()
                            ? gap.place().file()
                            : gap.place().member())
                    .distinct()
                    .toList();
            sentences.add("Not examined: " + listed(names) + ".");
        }
        return sentences.toString();
    }

    /** What a user can do about gaps, beside what each one's reason says. Empty if there is nothing. */
    String advice() {
        return report.isCheck() || report.completeness().isComplete()
                ? ""
                : "Once you have reviewed what was not examined, `gainsay accept` records that.";
    }

    private static String count(int number, String unit) {
        return String.format(Locale.ROOT, "%,d %s%s", number, unit, number == 1 ? "" : "s");
    }

    String counts() {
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
}
