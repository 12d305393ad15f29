package dev.gainsay.report.internal.coverage;

import dev.gainsay.agent.internal.cover.Grade;
import dev.gainsay.agent.internal.cover.TestRecord;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds tests that add no block, no branch and no grade to the others. */
final class Redundancy {
    /** That some probes of a class were hit at a grade or better. */
    private record Claim(Reached type, Grade grade) {}

    private Redundancy() {}

    /** Of two tests that do the same, one stays. Those that reach least are the first to go. */
    static List<TestRecord> idle(List<TestRecord> records, Map<String, Reached> byDigest) {
        Map<Reached, BitSet> loops = new HashMap<>();
        Map<Claim, int[]> backers = new HashMap<>();
        List<Map.Entry<TestRecord, Map<Claim, BitSet>>> tests = new ArrayList<>();
        for (TestRecord test : records) {
            if (!test.setUp() && test.passed()) {
                Map<Claim, BitSet> claims = new HashMap<>();
                for (TestRecord.Reach reach : test.reaches()) {
                    Reached type = byDigest.get(reach.digest());
                    for (Grade grade : EnumSet.range(Grade.INCOMPLETE, reach.grade())) {
                        if (type != null) {
                            BitSet probes = claims.computeIfAbsent(new Claim(type, grade), any -> new BitSet());
                            probes.or(reach.probes());
                            probes.andNot(loops.computeIfAbsent(type, Redundancy::loops));
                        }
                    }
                }
                count(claims, backers, 1);
                tests.add(Map.entry(test, claims));
            }
        }
        tests.sort(Comparator.comparingInt(test ->
                test.getValue().values().stream().mapToInt(BitSet::cardinality).sum()));
        List<TestRecord> idle = new ArrayList<>();
        for (Map.Entry<TestRecord, Map<Claim, BitSet>> test : tests) {
            if (test.getValue().entrySet().stream()
                    .allMatch(claim -> claim.getValue().stream()
                            .allMatch(probe -> Objects.requireNonNull(backers.get(claim.getKey()))[probe] > 1))) {
                count(test.getValue(), backers, -1);
                idle.add(test.getKey());
            }
        }
        idle.sort(Comparator.comparing(TestRecord::name));
        return idle;
    }

    private static void count(Map<Claim, BitSet> claims, Map<Claim, int[]> backers, int step) {
        claims.forEach((claim, probes) -> {
            int[] counts = backers.computeIfAbsent(
                    claim, any -> new int[claim.type.layout().probes()]);
            probes.stream().forEach(probe -> counts[probe] += step);
        });
    }

    private static BitSet loops(Reached type) {
        BitSet probes = new BitSet();
        type.layout()
                .methods()
                .forEach(method -> method.loops().forEach(loop -> probes.set(loop.probe(), loop.probe() + 3)));
        return probes;
    }
}
