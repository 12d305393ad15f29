package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.worker.internal.protocol.FieldWrites;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Finds the methods that make an object of one class, and are declared to return a wider type. */
final class WideFactories {
    private static final int MOST_CALLS_AWAY = 2;

    private WideFactories() {}

    /** By the binary name of what they make, each as a class that offers it, {@code #} and its name. */
    static Map<String, Set<String>> in(Codebase side) {
        Program program = side.program();
        Map<String, Set<String>> factories = new HashMap<>();
        for (MethodInfo method : List.copyOf(side.graph().methods().values())) {
            if (method.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)
                    || method.signature().startsWith("<")) {
                continue;
            }
            Type result = Type.getReturnType(method.descriptor());
            if (result.getSort() != Type.OBJECT || !isWide(result.getInternalName(), program)) {
                continue;
            }
            created(method, program, MOST_CALLS_AWAY)
                    .distinct()
                    .filter(made -> program.included().containsKey(made)
                            && !made.equals(result.getInternalName())
                            && program.ancestors(made).contains(result.getInternalName())
                            && side.isVisible(made, false))
                    .forEach(made -> offering(method, side)
                            .forEach(factories.computeIfAbsent(made.replace('/', '.'), any -> new TreeSet<>())::add));
        }
        return factories;
    }

    private static boolean isWide(String type, Program program) {
        return !type.equals("java/lang/Object") && !program.is(type, Opcodes.ACC_FINAL);
    }

    private static Stream<String> created(MethodInfo method, Program program, int calls) {
        return method.uses().stream().flatMap(use -> {
            if (use.how() == Use.How.CREATE) {
                return Stream.of(use.owner());
            }
            boolean follows = calls > 0
                    && use.isCall()
                    && use.member().endsWith(";")
                    && program.included().containsKey(use.owner());
            MethodInfo callee = follows ? program.resolve(use.owner(), use.member()) : null;
            return callee == null ? Stream.empty() : created(callee, program, calls - 1);
        });
    }

    private static Stream<String> offering(MethodInfo method, Codebase side) {
        return side.program().ancestors(method.owner()).stream()
                .filter(owner -> side.program().included().containsKey(owner) && side.isVisible(owner, false))
                .map(owner -> FieldWrites.key(owner.replace('/', '.'), method.name()));
    }
}
