package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.AssertPatterns;
import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Linkage;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** What the methods of one version can run, as far as their text shows. */
final class Reach {
    /** A walk that finds more is cut short. */
    static final int MAX_METHODS = 5000;

    final Code code;
    final Program program;

    private final Map<Use, List<MethodInfo>> overrides = new HashMap<>();
    private final Map<Use, List<MethodInfo>> named = new HashMap<>();
    private final Set<String> loaded = new HashSet<>();
    private final Map<String, List<String>> linkErrors = new HashMap<>();

    Reach(Code code, Nests nests) {
        this.code = code;
        program = new Program(code.classPath(), nests, Integer.MAX_VALUE);
    }

    static boolean isInitialiser(String signature) {
        return signature.startsWith(MethodInfo.INITIALISER);
    }

    @Nullable
    MethodInfo resolve(String owner, String signature) {
        if (loaded.add(owner)) {
            program.include(List.of(owner));
            program.include(program.ancestors(owner));
        }
        return program.resolve(owner, signature);
    }

    /** The methods of the top-level class that a class is, or is inside, and of all others inside that. */
    Stream<MethodInfo> nestOf(String type) {
        program.include(List.of(type));
        String top = Nests.top(type);
        return program.included().values().stream()
                .filter(each ->
                        each.name().startsWith(top) && Nests.top(each.name()).equals(top))
                .toList()
                .stream()
                .flatMap(each -> each.methods().values().stream());
    }

    /** What a call of a method can enter: that method, and those that override it. */
    Stream<MethodInfo> entered(MethodBody body) {
        return nestOf(body.owner())
                .filter(method -> method.spelling().equals(body.key()))
                .flatMap(method -> Stream.concat(
                        Stream.of(method),
                        body.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE) || body.isConstructor()
                                ? Stream.empty()
                                : overrides(new Use(Use.How.DISPATCH, method.owner(), method.signature()))));
    }

    /** What is known of a method that is not the JDK's. */
    MethodInfo info(MethodBody body) {
        return nestOf(body.owner())
                .filter(method -> method.spelling().equals(body.key()))
                .findFirst()
                .orElseThrow(() -> new Unmodelled("reaches " + body + ", which cannot be loaded"));
    }

    /** A method's code; for a part of an initialiser, that of the whole. */
    Optional<MethodBody> body(MethodInfo method) {
        String owner = method.spelling().substring(0, method.spelling().indexOf('.'));
        ClassNode type = code.get(owner);
        return type.methods.stream()
                .filter(node -> isInitialiser(method.signature())
                        ? isInitialiser(node.name)
                        : method.spelling().equals(owner + '.' + node.name + node.desc))
                .findFirst()
                .map(node -> code.declared(type, node.name, node.desc));
    }

    /** A method's instructions; for a part of an initialiser, none. */
    Stream<AbstractInsnNode> instructions(MethodInfo method) {
        return body(method).filter(body -> !isInitialiser(method.signature())).stream()
                .flatMap(body -> Stream.of(body.node().instructions.toArray()));
    }

    /** Why each instruction of a method that does not link fails to. */
    List<String> linkErrors(MethodInfo method) {
        return linkErrors.computeIfAbsent(method.key(), any -> {
            List<String> errors = new ArrayList<>();
            body(method)
                    .ifPresent(body -> body.node().instructions.forEach(instruction -> {
                        try {
                            link(new Linkage(code, body.owner()), instruction);
                        } catch (Unmodelled e) {
                            errors.add(e.deed());
                        }
                    }));
            return errors;
        });
    }

    private static void link(Linkage linkage, AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            var unused = linkage.method(call);
        } else if (instruction instanceof FieldInsnNode access) {
            var unused = linkage.field(access);
        } else if (instruction instanceof TypeInsnNode typed) {
            linkage.type(typed.desc, typed.getOpcode() == Opcodes.NEW);
        } else if (Handovers.makesLambda(instruction)
                && ((InvokeDynamicInsnNode) instruction).bsmArgs[1] instanceof Handle target) {
            var unused = linkage.method(Linkage.callOf(target));
        }
    }

    /** What the subclasses on the class path run for a virtual call on a class that is not the JDK's. */
    Stream<MethodInfo> overrides(Use use) {
        if (use.how() != Use.How.DISPATCH || code.isJdk(use.owner())) {
            return Stream.empty();
        }
        return overrides
                .computeIfAbsent(use, any -> {
                    program.include(code.descendants(use.owner()));
                    return List.copyOf(program.included().values()).stream()
                            .map(ClassInfo::name)
                            .filter(name -> program.ancestors(name).contains(use.owner()))
                            .flatMap(name -> Stream.ofNullable(resolve(name, use.member())))
                            .toList();
                })
                .stream();
    }

    /**
     * The methods that some can run in the admitted classes: those that they name, initialisers, and all of a class
     * that they make.
     *
     * @param more gives any others that a method leads to
     */
    Map<String, MethodInfo> from(
            Collection<MethodInfo> starts, Predicate<String> admitted, Function<MethodInfo, Stream<MethodInfo>> more) {
        Map<String, MethodInfo> found = new LinkedHashMap<>();
        Deque<MethodInfo> open = new ArrayDeque<>(starts);
        while (!open.isEmpty() && found.size() <= MAX_METHODS) {
            MethodInfo method = open.remove();
            if (found.putIfAbsent(method.key(), method) != null) {
                continue;
            }
            more.apply(method).forEach(open::add);
            named(method, admitted).forEach(open::add);
        }
        return found;
    }

    /** The first step of {@link #from}. */
    Stream<MethodInfo> named(MethodInfo method, Predicate<String> admitted) {
        return method.uses().stream()
                .filter(use ->
                        !use.owner().startsWith("[") && !use.owner().startsWith("java/") && admitted.test(use.owner()))
                .flatMap(use -> named.computeIfAbsent(use, this::named).stream());
    }

    private List<MethodInfo> named(Use use) {
        MethodInfo callee = resolve(use.owner(), use.member());
        boolean reads = use.how() == Use.How.READ_STATIC && !use.member().startsWith(AssertPatterns.SWITCH);
        return Stream.concat(
                        Stream.ofNullable(use.isCall() ? callee : null),
                        program.ancestors(use.owner()).stream()
                                .flatMap(name ->
                                        Stream.ofNullable(program.included().get(name)))
                                .flatMap(type -> type.methods().values().stream())
                                .filter(each -> isInitialiser(each.signature())
                                        ? reads
                                        : use.how() == Use.How.CREATE && !each.is(Opcodes.ACC_STATIC)))
                .toList();
    }
}
