package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.bytecode.internal.program.Use.How;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/**
 * Finds the methods that may run a lambda which an earlier call made and stored, as {@code verify} runs the checks that a
 * builder collected. The lambda is followed through parameters of its own type to the source files that keep it.
 */
final class StoredLambdas {
    private static final Pattern KEEPING = Pattern.compile("add.*|put.*|offer.*|push|set|of|singleton.*|asList");

    /** The lambdas of one interface that one top-level class keeps. */
    private record Kept(String nest, String type) {
        String node() {
            return "lambdas " + nest + ' ' + type;
        }
    }

    private final Codebase side;
    private final Map<String, Set<Kept>> keptIn = new HashMap<>();

    private StoredLambdas(Codebase side) {
        this.side = side;
    }

    /** Gives each step from a method to a node for such lambdas, and from there to their bodies. */
    static void link(Codebase side, BiConsumer<String, String> steps) {
        StoredLambdas lambdas = new StoredLambdas(side);
        for (MethodInfo maker : side.graph().methods().values()) {
            maker.uses().stream()
                    .filter(use -> use.how() == How.LAMBDA)
                    .forEach(use -> lambdas.follow(maker, use, steps));
        }
        for (MethodInfo method : side.graph().methods().values()) {
            lambdas.keptIn.getOrDefault(Nests.top(method.owner()), Set.of()).stream()
                    .filter(kept -> lambdas.takesOut(method, kept.type()))
                    .forEach(kept -> steps.accept(method.key(), kept.node()));
        }
    }

    private void follow(MethodInfo maker, Use lambda, BiConsumer<String, String> steps) {
        String body = side.graph().target(maker, lambda.body());
        String descriptor = 'L' + lambda.owner() + ';';
        Set<String> seen = new HashSet<>();
        Deque<MethodInfo> holding = new ArrayDeque<>(List.of(maker));
        while (body != null && !holding.isEmpty()) {
            MethodInfo holder = holding.remove();
            if (!seen.add(holder.key())) {
                continue;
            }
            if (keeps(holder, descriptor)) {
                Kept kept = new Kept(Nests.top(holder.owner()), lambda.owner());
                keptIn.computeIfAbsent(kept.nest(), any -> new LinkedHashSet<>())
                        .add(kept);
                steps.accept(kept.node(), body);
            }
            holder.uses().stream()
                    .filter(use -> use.isCall() && takes(use.member(), descriptor))
                    .flatMap(use -> Stream.ofNullable(side.graph().target(holder, use)))
                    .flatMap(side::methodsAt)
                    .forEach(holding::add);
        }
    }

    private static boolean takes(String signature, String descriptor) {
        int at = signature.indexOf(descriptor);
        return at >= 0 && at < signature.indexOf(')');
    }

    /** What an initialiser keeps in a static field has that field's node. A lambda that is returned may be kept by its caller. */
    private static boolean keeps(MethodInfo method, String descriptor) {
        return !method.signature().startsWith(MethodInfo.INITIALISER)
                && (method.signature().endsWith(')' + descriptor)
                        || method.uses().stream().anyMatch(use -> keeps(use, descriptor)));
    }

    private static boolean keeps(Use use, String descriptor) {
        return (use.how() == How.WRITE || use.how() == How.WRITE_STATIC)
                ? use.member().endsWith(descriptor)
                : use.isCall()
                        && use.owner().startsWith("java/util/")
                        && use.member().contains("Ljava/lang/Object;")
                        && KEEPING.matcher(use.name()).matches();
    }

    /** Whether a method reads a field of the type, or calls the type where a field may have supplied it. */
    private boolean takesOut(MethodInfo method, String type) {
        List<Use> reads = method.uses().stream()
                .filter(use -> use.how() == How.READ || use.how() == How.READ_STATIC)
                .filter(use -> use.member().endsWith(";"))
                .toList();
        boolean calls = method.uses().stream()
                .anyMatch(use -> use.how() == How.DISPATCH
                        && side.program().is(use.owner(), Opcodes.ACC_INTERFACE)
                        && side.program().ancestors(type).contains(use.owner()));
        return reads.stream().anyMatch(use -> use.member().endsWith('L' + type + ';'))
                || (calls && (!reads.isEmpty() || method.is(Opcodes.ACC_SYNTHETIC)));
    }
}
