package dev.gainsay.diff.internal;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.diff.internal.schedule.ProofGoal;
import dev.gainsay.diff.internal.select.Selection;
import dev.gainsay.prove.internal.MethodReference;
import dev.gainsay.prove.internal.ProofResult;
import dev.gainsay.prove.internal.ProofResult.Open;
import dev.gainsay.prove.internal.ProofResult.Proved;
import dev.gainsay.prove.internal.Prover;
import dev.gainsay.prove.internal.run.Assumption;
import dev.gainsay.prove.internal.run.Goal;
import dev.gainsay.worker.internal.protocol.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** That a method behaves alike in both versions. */
public record EquivalenceGoal(ClassPath old, ClassPath next, Selection selection, boolean strict) implements ProofGoal {
    @Override
    public ProofResult prove(Prover prover, Target target, Duration budget) {
        String obstacle = selection.obstacleToProof(target);
        if (obstacle != null) {
            return new Open(obstacle, List.of());
        }
        return prove(prover, ProofGoal.subject(old, target), ProofGoal.subject(next, target), strict, budget);
    }

    /** For two methods that are known to be called in the same states. */
    public static ProofResult prove(
            Prover prover, MethodReference old, MethodReference next, boolean strict, Duration budget) {
        ProofResult verdict = prover.equivalent(old, next, strict ? Goal.OUTPUT : Goal.BEHAVIOUR, budget);
        return strict ? strictly(verdict) : verdict;
    }

    /** What is left of a verdict on two methods when their messages and their output count. */
    static ProofResult strictly(ProofResult verdict) {
        return verdict instanceof Proved proved
                        && (proved.assumptions().contains(Assumption.MESSAGES)
                                || proved.assumptions().contains(Assumption.PRINTING))
                ? new Open("with --strict, messages count, and they are not modelled", List.of())
                : verdict;
    }

    @Override
    public List<List<@Nullable Object>> reach(Prover prover, Target target, BitSet unreached, Duration budget) {
        List<List<@Nullable Object>> leads = new ArrayList<>();
        for (boolean onOld : new boolean[] {false, true}) {
            Map<String, Set<Integer>> blocks = new HashMap<>();
            selection
                    .marks()
                    .watches(onOld)
                    .forEach((method, watch) -> IntStream.range(0, watch.marks().size())
                            .filter(block -> watch.marks().get(block) >= 0
                                    && unreached.get(watch.marks().get(block)))
                            .forEach(block -> blocks.computeIfAbsent(method, any -> new HashSet<>())
                                    .add(block)));
            if (!blocks.isEmpty()) {
                leads.addAll(prover.reach(ProofGoal.subject(onOld ? old : next, target), blocks, budget.dividedBy(2)));
            }
        }
        return leads;
    }
}
