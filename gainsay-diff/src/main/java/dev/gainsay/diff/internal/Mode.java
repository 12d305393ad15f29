package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.schedule.ProofGoal;
import dev.gainsay.diff.internal.select.AssertFinder;
import dev.gainsay.diff.internal.select.ChangedConstant;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.select.SearchGoals;
import dev.gainsay.diff.internal.select.Selection;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All in which a diff and a check differ, once their code has been read.
 *
 * @param proofGoal null where nothing can be proved
 * @param rules null for a diff
 * @param documented the methods that have {@code @Example} annotations
 * @param constants the public constants whose values may differ
 */
record Mode(
        SearchGoals goals,
        @Nullable ProofGoal proofGoal,
        WorkerSetup.@Nullable Rules rules,
        List<AssertFinder.Documentation> documented,
        List<ChangedConstant> constants) {
    static Mode diff(Codebase old, Codebase next, Filter filter, RunSettings settings) {
        Selection selection = new Selection(old, next, filter, settings.hasTwoEnvironments());
        ProofGoal goal = settings.hasTwoEnvironments()
                ? null
                : new EquivalenceGoal(old.files(), next.files(), selection, settings.strict());
        return new Mode(selection, goal, null, List.of(), selection.constants());
    }

    static Mode check(Codebase code, Filter filter, RunSettings settings) {
        AssertFinder claims = new AssertFinder(code, filter, settings.exceptions());
        return new Mode(
                claims,
                new AssertGoal(code.files(), claims, settings.exceptions(), settings.strict()),
                new WorkerSetup.Rules(settings.exceptions(), claims.references()),
                claims.documented(),
                List.of());
    }
}
