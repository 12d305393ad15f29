package dev.gainsay.diff.internal.result;

import dev.gainsay.diff.internal.result.Completeness.Gap;
import dev.gainsay.worker.internal.protocol.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Joins the reports of the parts of one project, each of which has methods and changes of its own. */
public final class ReportJoiner {
    /** Each part numbers its changes from 0, so it is given a range of this size. */
    private static final int CHANGES_OF_PART = 1 << 20;

    private final List<Report> reports = new ArrayList<>();

    public void add(Report report) {
        reports.add(report);
    }

    /** Call it once at least one report has been added. */
    public Report whole() {
        List<MethodResult> methods = new ArrayList<>();
        List<Place> unreached = new ArrayList<>();
        List<Gap> gaps = new ArrayList<>();
        List<Integer> answeredFor = new ArrayList<>();
        var fingerprint = new StringBuilder();
        int changes = 0;
        int start = 0;
        for (Report report : reports) {
            int offset = start;
            start += CHANGES_OF_PART;
            report.methods().forEach(method -> methods.add(shifted(method, offset)));
            report.unreached().forEach(place -> unreached.add(shifted(place, offset)));
            changes += report.completeness().changes();
            report.completeness()
                    .gaps()
                    .forEach(gap -> gaps.add(
                            new Gap(shifted(gap.place(), offset), gap.reason(), gap.signature(), gap.counted())));
            Report.Share share = report.share();
            if (share != null) {
                share.changes().forEach(change -> answeredFor.add(change + offset));
                fingerprint.append(share.fingerprint());
            }
        }
        methods.sort(Comparator.comparing(MethodResult::method));
        Report last = reports.get(reports.size() - 1);
        Report.Share share = last.share();
        return new Report(
                last.old(),
                last.next(),
                last.seed(),
                methods,
                unreached,
                new Completeness(changes, gaps),
                last.interrupted(),
                share == null ? null : new Report.Share(share.shard(), fingerprint.toString(), answeredFor));
    }

    private static MethodResult shifted(MethodResult method, int offset) {
        List<ReplayedExample> examples = new ArrayList<>();
        for (ReplayedExample example : method.examples()) {
            Place cause = example.cause();
            examples.add(cause == null ? example : example.causedBy(shifted(cause, offset)));
        }
        return new MethodResult(
                method.method(),
                method.verdict(),
                method.effort(),
                examples,
                method.reason(),
                method.notes(),
                method.signature(),
                method.accepted(),
                method.proof());
    }

    private static Place shifted(Place place, int offset) {
        return place.change() < 0
                ? place
                : new Place(place.file(), place.lines(), place.change() + offset, place.member());
    }
}
