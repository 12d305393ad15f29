package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.Use;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The code that a method depends on through objects that it was given: overrides, lambdas, what the JDK calls back, and
 * what sets the fields that it reads.
 */
final class Collaborators {
    private static final String LAMBDAS = "java/lang/invoke/LambdaMetafactory";
    private static final Pattern NO_CALLBACK =
            Pattern.compile("requireNonNull|getClass|arraycopy|copyOf(Range)?|clone|fill");

    private final Reach reach;
    private final Code code;
    private final List<String> project;
    private final Map<String, List<MethodInfo>> known = new HashMap<>();
    private @Nullable List<InvokeDynamicInsnNode> lambdas;
    private @Nullable List<MethodInfo> callbacks;

    /** Lambdas and callbacks are sought outside the jars and folders that the other version has too. */
    Collaborators(Reach reach, Code other) {
        this.reach = reach;
        code = reach.code;
        project = code.classPath().files().entrySet().stream()
                .filter(file -> Program.isClass(file.getKey())
                        && !file.getValue().equals(other.classPath().files().get(file.getKey())))
                .map(file -> Program.className(file.getKey()))
                .toList();
    }

    Stream<MethodInfo> of(MethodInfo method) {
        return known
                .computeIfAbsent(method.key(), any -> Stream.concat(
                                method.uses().stream().distinct().flatMap(use -> behind(method, use)),
                                reach.instructions(method).anyMatch(this::handsToJdk)
                                        ? callbacks().stream()
                                        : Stream.empty())
                        .toList())
                .stream();
    }

    private Stream<MethodInfo> behind(MethodInfo user, Use use) {
        if (code.isJdk(use.owner())) {
            return Stream.empty();
        } else if (use.how() == Use.How.DISPATCH) {
            return Stream.concat(
                    reach.overrides(use),
                    code.is(use.owner(), Opcodes.ACC_INTERFACE)
                            ? lambdas().stream()
                                    .filter(lambda -> ancestors(lambda).contains(use.owner()))
                                    .flatMap(this::target)
                            : Stream.empty());
        } else if ((use.how() != Use.How.READ && use.how() != Use.How.READ_STATIC)
                || Nests.top(use.owner()).equals(Nests.top(user.owner()))) {
            return Stream.empty();
        }
        return reach.nestOf(reach.program.declarer(use.owner(), use.member())).filter(method -> method.uses().stream()
                .anyMatch(its -> (its.how() == Use.How.WRITE || its.how() == Use.How.WRITE_STATIC)
                        && its.member().equals(use.member())));
    }

    /** Whether an instruction gives the JDK an object whose methods may be the project's. */
    private boolean handsToJdk(AbstractInsnNode instruction) {
        if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            return !dynamic.bsm.getOwner().equals(LAMBDAS)
                    && Stream.of(Type.getArgumentTypes(dynamic.desc)).anyMatch(this::mayHaveCode);
        } else if (instruction instanceof MethodInsnNode call
                && !NO_CALLBACK.matcher(call.name).matches()) {
            MethodInfo callee = call.owner.startsWith("[") ? null : reach.resolve(call.owner, call.name + call.desc);
            boolean hasReceiver = call.getOpcode() != Opcodes.INVOKESTATIC && !call.name.equals("<init>");
            return callee != null
                    && code.isJdk(callee.owner())
                    && ((hasReceiver && mayHaveCode(Type.getObjectType(call.owner)))
                            || Stream.of(Type.getArgumentTypes(call.desc)).anyMatch(this::mayHaveCode));
        }
        return false;
    }

    private boolean mayHaveCode(Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        return element.getSort() == Type.OBJECT
                && !(element.getInternalName().startsWith("java/lang/") && code.isExact(element));
    }

    private List<MethodInfo> callbacks() {
        if (callbacks == null) {
            reach.program.include(project);
            callbacks = Stream.concat(
                            project.stream()
                                    .map(Nests::top)
                                    .distinct()
                                    .flatMap(reach::nestOf)
                                    .filter(this::overridesJdk),
                            lambdas().stream()
                                    .filter(lambda -> ancestors(lambda).stream()
                                            .anyMatch(type -> !type.equals(Code.OBJECT) && code.isJdk(type)))
                                    .flatMap(this::target))
                    .toList();
        }
        return callbacks;
    }

    private boolean overridesJdk(MethodInfo method) {
        return !method.is(Opcodes.ACC_STATIC)
                && !method.signature().startsWith("<")
                && reach.program.ancestors(method.owner()).stream()
                        .filter(code::isJdk)
                        .map(reach.program::find)
                        .filter(Objects::nonNull)
                        .map(ClassInfo::methods)
                        .anyMatch(methods -> methods.containsKey(method.signature()));
    }

    private List<InvokeDynamicInsnNode> lambdas() {
        if (lambdas == null) {
            lambdas = project.stream()
                    .flatMap(type -> code.get(type).methods.stream())
                    .flatMap(method -> Stream.of(method.instructions.toArray()))
                    .filter(InvokeDynamicInsnNode.class::isInstance)
                    .map(InvokeDynamicInsnNode.class::cast)
                    .filter(dynamic -> dynamic.bsm.getOwner().equals(LAMBDAS))
                    .toList();
        }
        return lambdas;
    }

    private List<String> ancestors(InvokeDynamicInsnNode lambda) {
        return reach.program.ancestors(Type.getReturnType(lambda.desc).getInternalName());
    }

    private Stream<MethodInfo> target(InvokeDynamicInsnNode lambda) {
        Handle target = (Handle) lambda.bsmArgs[1];
        return code.isJdk(target.getOwner())
                ? Stream.empty()
                : reach.entered(code.method(target.getOwner(), target.getName(), target.getDesc()));
    }
}
