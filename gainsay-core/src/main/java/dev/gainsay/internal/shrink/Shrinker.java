package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.TrialBody;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Runs the passes until none finds anything simpler. A costlier tier runs only when the cheaper ones are stuck. */
public final class Shrinker {
    private static final List<List<Pass>> TIERS = List.of(
            List.of(
                    new PromoteDescendants(),
                    new DeleteElements(),
                    new SimplifySpans(),
                    new JoinSequences(),
                    new SplitCharacters(),
                    new RenumberValues(),
                    new RenumberElements(),
                    new ResetValues(),
                    new DeleteCounted(),
                    new LowerAlternatives(),
                    new DeleteFromTwins(true),
                    new LowerTogether(),
                    new MergeNumbers(),
                    new LowerValues(),
                    new SortSiblings()),
            List.of(
                    new DeleteAndRenumber(),
                    new ShiftTogether(),
                    new ShiftBetweenNumbers(),
                    new MoveElements(),
                    new SwapValues(),
                    new DeleteRuns()),
            List.of(
                    new LowerInProportion(),
                    new DeleteFromTwins(false),
                    new LowerBothCases(),
                    new LowerUnevenly(),
                    new LowerAndRaise(),
                    new DeleteChoices(),
                    new DeleteAndReschedule()));

    private Shrinker() {}

    /**
     * The simplest choices found that fail for the same cause. They are {@code failing} itself if that does not fail.
     *
     * @param keepGoing asked before every evaluation
     */
    public static Choices shrink(TrialBody body, Choices failing, BooleanSupplier keepGoing) {
        return shrink(body, failing, keepGoing, TIERS);
    }

    static Choices shrink(TrialBody body, Choices failing, BooleanSupplier keepGoing, List<List<Pass>> tiers) {
        ShrinkGate gate = new ShrinkGate(body, failing, keepGoing);
        Map<Pass, Integer> bisectedAt = new HashMap<>();
        try {
            int tier = gate.open() ? 0 : tiers.size();
            while (tier < tiers.size()) {
                Choices before = gate.best();
                for (Pass pass : tiers.get(tier)) {
                    gate.run(
                            pass,
                            pass.bisects()
                                    && bisectedAt.getOrDefault(pass, -1)
                                            != gate.best().size());
                    bisectedAt.put(pass, gate.best().size());
                }
                tier = gate.best().equals(before) ? tier + 1 : 0;
            }
            return gate.best();
        } catch (ShrinkGate.Closed outOfTime) {
            return gate.best();
        }
    }
}
