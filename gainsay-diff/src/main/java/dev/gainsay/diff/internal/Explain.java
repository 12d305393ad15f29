package dev.gainsay.diff.internal;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.prove.internal.MethodReference;
import dev.gainsay.prove.internal.ProofResult;
import dev.gainsay.prove.internal.ProofResult.Open;
import dev.gainsay.prove.internal.ProofResult.Proved;
import dev.gainsay.prove.internal.Prover;
import dev.gainsay.prove.internal.run.Goal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.Opcodes;

/** What {@code gainsay explain} prints. No code is run. */
public final class Explain {
    private Explain() {}

    /** A graph for each method that the filter admits, whose caption says what was proved of it. */
    public static List<String> graphs(SideBuild build, Filter filter, Duration budget, Consumer<String> warnings) {
        try (Codebase code = new Codebase(
                        build.subject(),
                        build.classPath(),
                        new Nests(),
                        build.environment().release());
                Prover prover = new Prover(warnings)) {
            code.program().include(code.subject());
            List<MethodReference> subjects = code.program().included().values().stream()
                    .filter(type -> !type.local())
                    .flatMap(type -> type.methods().values().stream())
                    .filter(method -> filter.admits(method.owner(), method.name())
                            && !method.blocks().isEmpty()
                            && !method.is(Opcodes.ACC_SYNTHETIC)
                            && !method.name().startsWith(MethodInfo.INITIALISER))
                    .map(method ->
                            new MethodReference(code.files(), method.owner(), method.name(), method.descriptor()))
                    .toList();
            Duration each = budget.dividedBy(3L * Math.max(1, subjects.size()));
            return subjects.stream()
                    .map(subject -> prover.explain(subject, each)
                            .toDot(List.of(
                                    "Its asserts: " + describe(prover.holds(subject, Goal.ASSERTS, Map.of(), each)),
                                    "With --exceptions: "
                                            + describe(prover.holds(subject, Goal.EXCEPTIONS, Map.of(), each)))))
                    .toList();
        }
    }

    private static String describe(ProofResult verdict) {
        if (verdict instanceof Proved proved) {
            return "proved, assuming that " + String.join("; ", proved.conditions());
        }
        return verdict instanceof Open open ? "not proved: " + open.reason() : "no input is in scope";
    }
}
