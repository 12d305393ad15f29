package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.select.ChangeMarks.Mark;
import dev.gainsay.diff.internal.select.SearchGoals;
import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.protocol.Place;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts how often each mark was passed by inputs that differed and by inputs that did not, to say which change is the cause. */
final class ChangeRanking {
    private final SearchGoals selection;
    private final long[] agreeing;
    private final long[] differing;
    private final BitSet reached = new BitSet();

    ChangeRanking(SearchGoals selection) {
        this.selection = selection;
        this.agreeing = new long[selection.marks().all().size()];
        this.differing = new long[agreeing.length];
    }

    void record(AssignmentResult progress) {
        progress.agreeing().forEach((mark, count) -> agreeing[mark] += count);
        progress.differing().forEach((mark, count) -> differing[mark] += count);
        reached.or(progress.everPassed());
    }

    BitSet reached() {
        return reached;
    }

    /** The change whose passing best foretells a difference, among those that an example passed. */
    @Nullable
    Place cause(List<Integer> passed, Target target) {
        List<Mark> marks = selection.marks().all();
        Optional<Mark> likeliest = passed.stream()
                .filter(mark -> target.changes().get(marks.get(mark).change()))
                .max(Comparator.comparingDouble(this::suspicion))
                .map(marks::get);
        if (likeliest.isEmpty()) {
            return target.nearest() < 0 ? null : selection.place(target.nearest());
        }
        int change = likeliest.get().change();
        Place whole = selection.place(change);
        List<Integer> lines = passed.stream()
                .filter(mark -> marks.get(mark).change() == change
                        && marks.get(mark).changed()
                        && !marks.get(mark).onOld())
                .max(Comparator.comparingDouble(this::suspicion))
                .map(mark -> marks.get(mark).lines())
                .orElse(whole.lines());
        return new Place(whole.file(), lines, change, whole.member());
    }

    /** A method that only one side has is changed as a whole, which says less than an edit to one that both have. */
    private double suspicion(int mark) {
        Mark marked = selection.marks().all().get(mark);
        double share = (differing[mark] + 1.0) / (differing[mark] + agreeing[mark] + 2.0);
        return share * (marked.changed() ? 1 : 0.9) * (selection.isOnBothSides(marked.change()) ? 1 : 0.01);
    }
}
