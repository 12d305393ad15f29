package dev.gainsay.diff.internal.result;

import dev.gainsay.diff.internal.result.Completeness.Gap;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Joins the reports of all the shards of one run into the report of the whole. */
public final class Merger {
    private static final int MOST_NAMED = 10;

    private record Piece(String name, Report report, Report.Share share) {}

    private final NavigableMap<Integer, Piece> pieces = new TreeMap<>();

    /** The name is for an error, if the report does not belong with the others. */
    public void add(String name, Report report) {
        Report.Share share = report.share();
        if (share == null) {
            throw new BadInput(name + " is the report of a whole run: merge only those that --shard made.");
        } else if (report.interrupted()) {
            throw new BadInput(name + " is of a run that was interrupted: run shard " + share.shard() + " again.");
        }
        Piece piece = new Piece(name, report, share);
        Piece first = pieces.isEmpty() ? piece : pieces.firstEntry().getValue();
        if (first.share().shard().count() != share.shard().count()) {
            throw new BadInput("%s is shard %s, and %s is shard %s: give every shard the same count."
                    .formatted(first.name(), first.share().shard(), name, share.shard()));
        } else if (!first.share().fingerprint().equals(share.fingerprint())) {
            throw new BadInput(first.name() + " and " + name
                    + " are of different inputs: give every shard the same sides, options and accepted changes.");
        }
        Piece other = pieces.putIfAbsent(share.shard().index(), piece);
        if (other != null) {
            throw new BadInput(
                    other.name() + " and " + name + " are both shard " + share.shard() + ": give one of them.");
        }
    }

    /** Call it once at least one report has been added. */
    public Report whole() {
        Piece first = pieces.firstEntry().getValue();
        int count = first.share().shard().count();
        List<String> missing = IntStream.rangeClosed(1, count)
                .filter(index -> !pieces.containsKey(index))
                .limit(MOST_NAMED)
                .mapToObj(index -> index + "/" + count)
                .toList();
        if (!missing.isEmpty()) {
            throw new BadInput("Of " + count + " shards, " + (count - pieces.size()) + " did not report: run "
                    + String.join(", ", missing) + " again, and give every report.");
        }
        return new Report(
                first.report().old(),
                first.report().next(),
                first.report().seed(),
                pieces.values().stream()
                        .flatMap(piece -> piece.report().methods().stream())
                        .sorted(Comparator.comparing(MethodResult::method))
                        .toList(),
                unreached(),
                new Completeness(first.report().completeness().changes(), gaps()),
                false,
                null);
    }

    /** A change is not examined if every shard that answers for it says so. */
    private List<Gap> gaps() {
        Map<String, List<Gap>> views = new LinkedHashMap<>();
        pieces.values().stream()
                .flatMap(piece -> piece.report().completeness().gaps().stream())
                .forEach(gap -> views.computeIfAbsent(gap.signature(), any -> new ArrayList<>())
                        .add(gap));
        Map<Integer, Integer> answering = answering();
        return views.values().stream()
                .filter(same -> same.size()
                        >= answering.getOrDefault(same.get(0).place().change(), 0))
                .map(same -> same.get(0))
                .toList();
    }

    /** By change, how many shards have methods that reach it. */
    private Map<Integer, Integer> answering() {
        Map<Integer, Integer> answering = new HashMap<>();
        pieces.values()
                .forEach(piece -> piece.share().changes().forEach(change -> answering.merge(change, 1, Integer::sum)));
        return answering;
    }

    /** A line is unreached if every shard that answers for its change says so. */
    private List<Place> unreached() {
        Map<Integer, Integer> answering = answering();
        Map<Integer, List<Place>> byChange = new TreeMap<>();
        for (Piece piece : pieces.values()) {
            piece.report()
                    .unreached()
                    .forEach(place -> byChange.computeIfAbsent(place.change(), any -> new ArrayList<>())
                            .add(place));
        }
        List<Place> unread = Objects.requireNonNullElse(byChange.remove(-1), List.of());
        List<Place> places = new ArrayList<>();
        byChange.forEach((change, views) -> {
            Place place = views.get(0);
            List<Integer> lines = new ArrayList<>(place.lines());
            views.forEach(view -> lines.retainAll(view.lines()));
            if (views.size() >= answering.getOrDefault(change, 0)
                    && lines.isEmpty() == place.lines().isEmpty()) {
                places.add(new Place(place.file(), lines, change, place.member()));
            }
        });
        places.addAll(unread);
        return places;
    }
}
