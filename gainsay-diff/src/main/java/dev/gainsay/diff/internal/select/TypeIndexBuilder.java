package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.worker.internal.protocol.CallRoles;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes the {@link TypeIndex} of some sides. */
public final class TypeIndexBuilder {
    private static final int MAX_SUPPLIERS = 48;

    private TypeIndexBuilder() {}

    public static TypeIndex build(List<Codebase> sides, CallRoles roles) {
        Codebase first = sides.get(0);
        Map<String, Set<String>> suppliers = new HashMap<>();
        for (ClassInfo type : first.program().included().values()) {
            if (first.isVisible(type.name(), false)) {
                results(type)
                        .filter(first.program().included()::containsKey)
                        .distinct()
                        .flatMap(result -> first.program().ancestors(result).stream())
                        .filter(result -> !result.startsWith("java/"))
                        .forEach(result -> suppliers
                                .computeIfAbsent(result, any -> new LinkedHashSet<>())
                                .add(type.name()));
            }
        }
        Map<String, List<String>> nearest = new HashMap<>();
        suppliers.forEach((result, all) -> nearest.put(
                binary(result),
                all.stream()
                        .sorted(Comparator.comparing((String supplier) -> !first.isVisible(supplier, true))
                                .thenComparingInt(supplier -> -sharedPrefix(supplier, result)))
                        .limit(MAX_SUPPLIERS)
                        .map(TypeIndexBuilder::binary)
                        .toList()));
        Set<String> examined = sides.stream()
                .flatMap(side -> side.program().included().values().stream())
                .map(type -> binary(type.name()))
                .collect(Collectors.toSet());
        return new TypeIndex(
                nearest,
                WideFactories.in(first),
                called(sides),
                examined,
                usedByChanges(sides, Use.How.TEST),
                usedByChanges(sides, Use.How.NAME),
                discarded(sides),
                GainedCalls.between(first, sides.get(sides.size() - 1)),
                FieldWritesBuilder.build(sides),
                sides.get(sides.size() - 1).members(),
                roles);
    }

    /** How much of their names two classes share. */
    private static int sharedPrefix(String one, String other) {
        int shared = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        return shared < 0 ? Integer.MAX_VALUE : shared;
    }

    private static Stream<String> results(ClassInfo type) {
        Stream<String> descriptors = Stream.concat(
                type.methods().values().stream()
                        .filter(method -> !method.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC))
                        .map(method ->
                                method.signature().substring(method.signature().indexOf(')') + 1)),
                type.fields().entrySet().stream()
                        .filter(field ->
                                (field.getValue() & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == Opcodes.ACC_STATIC)
                        .map(field -> field.getKey().substring(field.getKey().indexOf(':') + 1)));
        return Stream.concat(
                Stream.of(type.name()),
                descriptors
                        .filter(descriptor -> descriptor.startsWith("L"))
                        .map(descriptor -> Type.getType(descriptor).getInternalName()));
    }

    private static Map<String, Set<String>> called(List<Codebase> sides) {
        Map<String, Set<String>> called = new HashMap<>();
        for (Codebase side : sides) {
            side.graph().methods().values().stream()
                    .flatMap(method -> method.uses().stream())
                    .filter(use -> use.how() == Use.How.DISPATCH)
                    .distinct()
                    .forEach(use -> {
                        ClassInfo owner = side.program().included().get(use.owner());
                        if (owner == null || owner.is(Opcodes.ACC_INTERFACE)) {
                            called.computeIfAbsent(binary(use.owner()), any -> new HashSet<>())
                                    .addAll(List.of(use.name(), use.member()));
                        }
                    });
        }
        return called;
    }

    private static Map<String, Set<String>> usedByChanges(List<Codebase> sides, Use.How how) {
        Map<String, Set<String>> used = new HashMap<>();
        for (Codebase side : sides) {
            for (MethodInfo method : side.graph().methods().values()) {
                if (!sides.stream().allMatch(other -> has(other, method))) {
                    method.uses().stream()
                            .filter(use -> use.how() == how)
                            .forEach(use -> used.computeIfAbsent(
                                            TypeIndex.topLevel(binary(method.owner())), any -> new TreeSet<>())
                                    .add(binary(use.owner())));
                }
            }
        }
        return used;
    }

    private static Set<String> discarded(List<Codebase> sides) {
        Set<String> discarded = new HashSet<>();
        for (Codebase side : sides) {
            Code code = new Code(side.files());
            side.graph().methods().values().stream()
                    .filter(method -> !sides.stream().allMatch(other -> has(other, method)))
                    .flatMap(method -> DiscardedResults.in(method, code))
                    .forEach(discarded::add);
        }
        return discarded;
    }

    private static boolean has(Codebase side, MethodInfo method) {
        MethodInfo namesake = side.graph().methods().get(method.key());
        return namesake != null && namesake.fingerprint() == method.fingerprint();
    }

    private static String binary(String internal) {
        return internal.replace('/', '.');
    }
}
