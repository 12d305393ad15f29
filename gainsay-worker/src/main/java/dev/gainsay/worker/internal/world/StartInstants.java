package dev.gainsay.worker.internal.world;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Tape;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The moments at which the clock may start: mostly near the ends of days, months and years, and near clock changes. */
final class StartInstants {
    private static final List<String> EDGES = List.of(
            "2024-01-01T00:00:00Z",
            "2024-02-01T00:00:00Z",
            "2024-02-29T00:00:00Z",
            "2024-03-01T00:00:00Z",
            "2023-03-01T00:00:00Z",
            "2024-04-01T00:00:00Z",
            "2024-12-30T00:00:00Z",
            "2025-01-01T00:00:00Z",
            "2027-01-01T00:00:00Z",
            "2024-06-02T12:00:00Z",
            // Summer time begins and ends in Europe, and in North America.
            "2024-03-31T01:00:00Z",
            "2024-10-27T01:00:00Z",
            "2024-03-10T07:00:00Z",
            "2024-11-03T06:00:00Z",
            // The seconds since the epoch outgrow an int.
            "2038-01-19T03:14:08Z");

    /** Zones whose clocks change at the edges, and one that is far ahead. */
    static final List<String> ZONES = List.of("Europe/Berlin", "America/New_York", "Pacific/Auckland");

    private static final long[] UNITS = {3_600_000, 86_400_000, 60_000, 1000, 1};

    /** The edges, and where the default zone's own days and clock changes begin. */
    private static final long[] ANCHORS = anchors();

    private StartInstants() {}

    private static long[] anchors() {
        ZoneId zone = ZoneId.systemDefault();
        Set<Instant> anchors = new LinkedHashSet<>();
        for (String edge : EDGES) {
            Instant instant = Instant.parse(edge);
            anchors.add(instant);
            anchors.add(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                    .atZone(zone)
                    .toInstant());
            ZoneOffsetTransition change = zone.getRules().nextTransition(instant);
            anchors.add(change == null ? instant : change.getInstant());
        }
        return anchors.stream().mapToLong(Instant::toEpochMilli).toArray();
    }

    static long draw(Tape tape) {
        long start = ANCHORS[tape.pick(ANCHORS.length)];
        for (long unit : UNITS) {
            Chance chance = tape.chance();
            int reach = chance == null || chance.oneIn(2) ? 0 : 1 + chance.early(60);
            start += unit * tape.integer(-999, 999, chance == null ? 0 : chance.between(-reach, reach));
        }
        return start;
    }
}
