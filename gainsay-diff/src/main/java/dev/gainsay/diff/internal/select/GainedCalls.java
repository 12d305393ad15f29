package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Use;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Opcodes;

/** Finds the calls that changed methods have begun to make, and those that they have given up meanwhile. */
final class GainedCalls {
    private GainedCalls() {}

    /**
     * By the name of a method that is newly called, the names of those whose work it may have taken over: what its callers
     * no longer call, and those callers themselves if they have lost any instruction.
     */
    static Map<String, Set<String>> between(Codebase old, Codebase next) {
        Map<String, Set<String>> replaced = new HashMap<>();
        for (MethodInfo now : next.graph().methods().values()) {
            MethodInfo was = old.graph().methods().get(now.key());
            if (was == null || was.fingerprint() == now.fingerprint()) {
                continue;
            }
            Body before = Body.of(was, old, next);
            Body after = Body.of(now, next, old);
            Set<String> lost = new TreeSet<>(before.calls());
            lost.removeAll(after.calls());
            if (!after.hasAllOf(before)) {
                lost.add(now.name());
            }
            after.calls().stream()
                    .filter(name -> !before.calls().contains(name))
                    .forEach(name -> replaced.computeIfAbsent(name, any -> new TreeSet<>())
                            .addAll(lost));
        }
        return replaced;
    }

    /**
     * A method's code, with that of the lambdas and methods which it calls and the other side lacks.
     *
     * @param calls the names of the other methods that it calls
     * @param operations how often it has each instruction
     */
    private record Body(Set<String> calls, Map<Integer, Integer> operations) {
        static Body of(MethodInfo start, Codebase side, Codebase other) {
            Body body = new Body(new HashSet<>(), new HashMap<>());
            Set<MethodInfo> seen = new HashSet<>(Set.of(start));
            Deque<MethodInfo> open = new ArrayDeque<>(seen);
            while (!open.isEmpty()) {
                MethodInfo method = open.remove();
                method.blocks()
                        .forEach(block -> block.operations()
                                .chars()
                                .forEach(each -> body.operations.merge(each, 1, Integer::sum)));
                for (Use use : method.uses()) {
                    Use call = use.how() == Use.How.LAMBDA ? use.body() : use;
                    if (!call.isCall()) {
                        continue;
                    }
                    String key = call.owner() + '.' + call.member();
                    MethodInfo callee = side.graph().methods().get(key);
                    if (callee == null
                            || callee.is(Opcodes.ACC_ABSTRACT)
                            || other.graph().methods().containsKey(key)) {
                        body.calls.add(call.name());
                    } else if (seen.add(callee)) {
                        open.add(callee);
                    }
                }
            }
            return body;
        }

        boolean hasAllOf(Body other) {
            return other.operations.entrySet().stream()
                    .allMatch(count -> operations.getOrDefault(count.getKey(), 0) >= count.getValue());
        }
    }
}
