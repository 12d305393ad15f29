package dev.gainsay.diff.internal.pairing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Pairs off keys by their scores, the best first. A key with two equally good partners gets none. */
final class BestMatches {
    private static final double TIE = 1e-9;

    record Match(String removed, String added, double score) {
        boolean competesWith(Match other) {
            return removed.equals(other.removed) != added.equals(other.added);
        }
    }

    private final List<Match> offered = new ArrayList<>();

    void offer(String removed, String added, double score) {
        offered.add(new Match(removed, added, score));
    }

    List<Match> best() {
        offered.sort(Comparator.comparingDouble(Match::score).reversed());
        Set<String> taken = new HashSet<>();
        List<Match> chosen = new ArrayList<>();
        for (int i = 0; i < offered.size(); i++) {
            Match match = offered.get(i);
            if (isFree(match, taken)) {
                List<Match> tied = offered.subList(i + 1, offered.size()).stream()
                        .takeWhile(other -> match.score - other.score < TIE)
                        .filter(other -> match.competesWith(other) && isFree(other, taken))
                        .toList();
                take(match, taken);
                tied.forEach(other -> take(other, taken));
                if (tied.isEmpty()) {
                    chosen.add(match);
                }
            }
        }
        return chosen;
    }

    private static boolean isFree(Match match, Set<String> taken) {
        return !taken.contains(match.removed) && !taken.contains(match.added);
    }

    private static void take(Match match, Set<String> taken) {
        taken.add(match.removed);
        taken.add(match.added);
    }
}
