package dev.gainsay.report.internal.coverage;

import dev.gainsay.agent.internal.cover.Grade;
import dev.gainsay.agent.internal.cover.ProbeLayout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of one line of source, which may hold parts of several blocks and methods. */
public final class Line {
    /** Whether a loop has been seen to run no round, one round, and more. */
    public record Rounds(boolean none, boolean one, boolean many) {
        @Override
        public String toString() {
            return "zero times: " + word(none) + ", once: " + word(one) + ", many times: " + word(many);
        }

        private static String word(boolean seen) {
            return seen ? "yes" : "no";
        }
    }

    final BitSet tests = new BitSet();
    final List<Boolean> branches = new ArrayList<>();
    final List<Rounds> loops = new ArrayList<>();
    Rank rank = Rank.DEAD;
    Grade claim = Grade.UNREACHED;
    boolean written;
    boolean gap;
    Reached.@Nullable Input input;

    void add(Reached type, ProbeLayout.Method method, ProbeLayout.Segment segment) {
        Rank its = type.rank(method, segment);
        // What the compiler made cannot be missed, but it may be how the line was reached: a finally after a throw.
        if (its.compareTo(rank) > 0 && (its.isReached() || !segment.made())) {
            rank = its;
        }
        written |= !segment.made();
        claim = claim.or(type.claim(segment.probe()));
        gap |= !segment.made() && its == Rank.UNREACHED;
        tests.or(type.tests(segment.probe()));
        Reached.Input other = type.input(segment.probe());
        // Of one search's inputs with as many choices, that of the earlier code is the simpler.
        if (other == null || (input != null && other.test() == input.test() && other.size() == input.size())) {
            return;
        }
        if (input == null || Reached.Input.SIMPLEST.compare(other, input) < 0) {
            input = other;
        }
    }

    /** The best of its blocks. */
    public Rank rank() {
        return rank;
    }

    /** Whether it was reached, but some block or branch of it was not. */
    public boolean isPartial() {
        return rank.isReached() && (gap || branches.contains(false));
    }

    /** By their numbers in {@link Coverage#tests}. */
    public BitSet tests() {
        return tests;
    }

    /** For each outcome of its decisions, whether it was taken. */
    public List<Boolean> branches() {
        return branches;
    }

    public Reached.@Nullable Input input() {
        return input;
    }

    /** What there is to say of its branches and loops. */
    public List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (!branches.isEmpty()) {
            remarks.add("Branches taken: " + Collections.frequency(branches, true) + " of " + branches.size());
        }
        if (rank.isReached() && Rank.of(claim).compareTo(rank) > 0) {
            remarks.add("A test claims it as " + claim.word() + ", which `gainsay mutate` has not borne out.");
        }
        loops.forEach(loop -> remarks.add("The loop ran " + loop));
        return remarks;
    }
}
