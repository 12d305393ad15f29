package dev.gainsay.worker.internal.trial;

import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.run.RunResult;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Counts what the inputs of one assignment did. */
final class AssignmentCounts {
    private final int[] agreeing;
    private final int[] differing;
    private final Map<String, Integer> obstacles = new HashMap<>();
    private final Set<String> notes = new TreeSet<>();
    private long inputs;

    AssignmentCounts(int marks) {
        agreeing = new int[marks];
        differing = new int[marks];
    }

    void input() {
        inputs++;
    }

    void passed(RunResult run, boolean differed) {
        int[] counts = differed ? differing : agreeing;
        for (int i = 0; i < run.marks().size(); i++) {
            counts[run.marks().get(i)]++;
        }
    }

    void obstacle(String reason) {
        obstacles.merge(reason, 1, Integer::sum);
    }

    void note(String note) {
        notes.add(note);
    }

    AssignmentResult progress(long staleness, boolean news, List<String> tapes) {
        String commonest = obstacles.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null);
        return new AssignmentResult(
                inputs,
                sparse(agreeing),
                sparse(differing),
                new BitSet(),
                staleness,
                news,
                notes,
                commonest,
                false,
                tapes);
    }

    private static Map<Integer, Integer> sparse(int[] counts) {
        Map<Integer, Integer> sparse = new HashMap<>();
        for (int mark = 0; mark < counts.length; mark++) {
            if (counts[mark] > 0) {
                sparse.put(mark, counts[mark]);
            }
        }
        return sparse;
    }
}
