package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.internal.proof.Limit;
import dev.gainsay.internal.proof.ProverService;
import dev.gainsay.prove.internal.run.Goal;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;

/** Proves the properties of the tests in this JVM, with one solver that ends when the JVM does. */
public final class PropertyProver implements ProverService {
    private static final Map<List<Path>, ClassPath> CLASS_PATHS = new HashMap<>();
    private static final List<String> WARNINGS = new ArrayList<>();
    private static final Prover PROVER = new Prover(WARNINGS::add);

    @Override
    public Attempted prove(Class<?> type, Method method, Map<Integer, Limit> limits, Duration budget) {
        synchronized (PROVER) {
            MethodReference subject = new MethodReference(
                    CLASS_PATHS.computeIfAbsent(ClassPath.around(type), ClassPath::new),
                    Type.getInternalName(type),
                    method.getName(),
                    Type.getMethodDescriptor(method));
            ProofResult verdict = PROVER.holds(subject, Goal.PROPERTY, limits, budget);
            if (verdict instanceof ProofResult.Proved proved) {
                return new Attempted(true, String.join("; ", proved.conditions()), List.of());
            } else if (verdict instanceof ProofResult.Open open) {
                int receiver = Modifier.isStatic(method.getModifiers()) ? 0 : 1;
                return new Attempted(
                        false,
                        open.reason()
                                + (WARNINGS.isEmpty()
                                        ? ""
                                        : ". " + WARNINGS.get(0).replaceFirst("\\.$", "")),
                        open.leads().stream()
                                .map(lead -> lead.subList(receiver, lead.size()))
                                .toList());
            }
            return new Attempted(false, "no input meets its assumptions", List.of());
        }
    }
}
