package dev.gainsay.report.internal.coverage;

import dev.gainsay.agent.internal.cover.ProbeLayout;
import dev.gainsay.agent.internal.cover.TestRecord;
import dev.gainsay.agent.internal.mutant.ClassMutations;
import dev.gainsay.agent.internal.mutant.Mutation;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.MutantVerdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * The blocks of one class in which a test has been seen to fail. A test earns a block if it killed one of its mutants, and
 * all the others are killed or equivalent. A block with nothing to kill goes by its method, and such a method by its class.
 */
final class EarnedBlocks {
    /** What became of the mutants of a block, a method or a class. */
    private static final class Fates {
        final Set<String> killers = new HashSet<>();
        boolean anyUntried;
        boolean anyAlive;

        void add(@Nullable MutantResult result) {
            if (result == null) {
                anyUntried = true;
            } else if (result.verdict() == MutantVerdict.KILLED) {
                killers.add(TestRecord.methodOf(result.test()));
            } else {
                anyAlive |= result.verdict().isAlive();
            }
        }

        boolean isEmpty() {
            return killers.isEmpty() && !anyUntried && !anyAlive;
        }
    }

    /** For each probe of a segment: the fates in its block, and the nearest that are not empty. */
    private final Map<Integer, Fates> own = new HashMap<>();

    private final Map<Integer, Fates> nearest = new HashMap<>();

    EarnedBlocks(ProbeLayout layout, byte[] classFile, List<MutantResult> results) {
        if (results.isEmpty()) {
            return;
        }
        Map<String, List<Mutation>> byMethod = new HashMap<>();
        Map<Mutation, MutantResult> known = new HashMap<>();
        List<Mutation> all = new ClassMutations(classFile).all();
        all.forEach(each -> byMethod.computeIfAbsent(each.method().name + each.method().desc, any -> new ArrayList<>())
                .add(each));
        for (MutantResult result : results) {
            MutantResult.Fault fault = result.fault();
            // Another compiler may have made other code of the same source.
            Mutation mutation = fault.order() < all.size() ? all.get(fault.order()) : null;
            if (mutation != null
                    && mutation.line() == fault.line()
                    && fault.change().startsWith(mutation.change())) {
                known.put(mutation, result);
            }
        }
        Fates inClass = new Fates();
        all.forEach(mutation -> inClass.add(known.get(mutation)));
        for (ProbeLayout.Method method : layout.methods()) {
            add(method, byMethod.getOrDefault(method.node().name + method.node().desc, List.of()), known, inClass);
        }
    }

    private void add(
            ProbeLayout.Method method, List<Mutation> mutations, Map<Mutation, MutantResult> known, Fates inClass) {
        Fates inMethod = new Fates();
        Map<AbstractInsnNode, Fates> byInstruction = new HashMap<>();
        List<Fates> inBlocks = method.blocks().stream().map(any -> new Fates()).toList();
        method.segments()
                .forEach(segment ->
                        segment.code().forEach(each -> byInstruction.put(each, inBlocks.get(segment.block()))));
        for (Mutation mutation : mutations) {
            int index = mutation.method().instructions.indexOf(mutation.instruction());
            byInstruction
                    .getOrDefault(method.node().instructions.get(index), inMethod)
                    .add(known.get(mutation));
            inMethod.add(known.get(mutation));
        }
        for (ProbeLayout.Segment segment : method.segments()) {
            Fates inBlock = inBlocks.get(segment.block());
            own.put(segment.probe(), inBlock);
            nearest.put(
                    segment.probe(),
                    Stream.of(inBlock, inMethod)
                            .filter(fates -> !fates.isEmpty())
                            .findFirst()
                            .orElse(inClass));
        }
    }

    /** A diff or a check has compared whole results itself, so only a mutant that is alive counts against it. */
    boolean isEarned(int probe, TestRecord test) {
        Fates inBlock = own.getOrDefault(probe, new Fates());
        if (test.setUp()) {
            return !inBlock.anyAlive;
        }
        return !inBlock.anyAlive
                && !inBlock.anyUntried
                && nearest.getOrDefault(probe, inBlock).killers.contains(TestRecord.methodOf(test.name()));
    }
}
