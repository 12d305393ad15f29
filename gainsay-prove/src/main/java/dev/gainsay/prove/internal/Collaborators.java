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
import java.util.Set;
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

    /** Types through which the JDK can get at no lambda but a comparator. A stream or a future can hold any. */
    private static final Pattern PLAIN = Pattern.compile(
            "java/lang/(Object|CharSequence|Comparable|Number|Enum|Record|\\w*(Exception|Error|Throwable))|java/(math|time)/\\w+"
                    + "|java/util/(Collection|Optional\\w*|Map\\$Entry|\\w*(List|Set|Map|Queue|Deque))");

    private final Reach reach;
    private final Code code;
    private final List<String> project;
    private final Map<String, List<MethodInfo>> known = new HashMap<>();
    private @Nullable List<InvokeDynamicInsnNode> lambdas;
    private @Nullable List<MethodInfo> overridesOfJdk;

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
                .computeIfAbsent(
                        method.key(),
                        any -> Stream.concat(
                                        method.uses().stream().distinct().flatMap(use -> behind(method, use)),
                                        callbacks(reach.instructions(method)
                                                .flatMap(this::handedToJdk)
                                                .distinct()
                                                .toList()))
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
        return reach.nestOf(reach.program.declarer(use.owner(), use.member()))
                .filter(method -> method.uses().stream()
                        .anyMatch(its -> (its.how() == Use.How.WRITE || its.how() == Use.How.WRITE_STATIC)
                                && its.member().equals(use.member())));
    }

    /** The types of the objects that an instruction gives the JDK, as far as their methods may be the project's. */
    private Stream<String> handedToJdk(AbstractInsnNode instruction) {
        Stream<Type> handed = Stream.empty();
        if (instruction instanceof InvokeDynamicInsnNode dynamic
                && !dynamic.bsm.getOwner().equals(LAMBDAS)) {
            handed = Stream.of(Type.getArgumentTypes(dynamic.desc));
        } else if (instruction instanceof MethodInsnNode call
                && !NO_CALLBACK.matcher(call.name).matches()
                && !call.owner.startsWith("[")) {
            MethodInfo callee = reach.resolve(call.owner, call.name + call.desc);
            boolean hasReceiver = call.getOpcode() != Opcodes.INVOKESTATIC && !call.name.equals("<init>");
            if (callee != null && code.isJdk(callee.owner())) {
                handed = Stream.concat(
                        hasReceiver ? Stream.of(Type.getObjectType(call.owner)) : Stream.empty(),
                        Stream.of(Type.getArgumentTypes(call.desc)));
            }
        }
        return handed.map(type -> type.getSort() == Type.ARRAY ? type.getElementType() : type)
                .filter(type -> type.getSort() == Type.OBJECT
                        && !(type.getInternalName().startsWith("java/lang/") && code.isExact(type)))
                .map(Type::getInternalName);
    }

    /** What the JDK may call, given objects of some types. */
    private Stream<MethodInfo> callbacks(List<String> handed) {
        if (handed.isEmpty()) {
            return Stream.empty();
        }
        boolean plain = handed.stream()
                .flatMap(type -> reach.program.ancestors(type).stream()
                        .filter(ancestor -> code.isJdk(type) ? ancestor.equals(type) : code.isJdk(ancestor)))
                .allMatch(type -> PLAIN.matcher(type).matches() || type.equals("java/io/Serializable"));
        return Stream.concat(
                overridesOfJdk().stream(),
                lambdas().stream()
                        .filter(lambda -> ancestors(lambda).stream()
                                .anyMatch(type -> plain
                                        ? type.matches("java/(util/Comparator|lang/(Comparable|Iterable))")
                                        : !type.equals(Code.OBJECT) && code.isJdk(type)))
                        .flatMap(this::target));
    }

    private List<MethodInfo> overridesOfJdk() {
        if (overridesOfJdk == null) {
            reach.program.include(project);
            overridesOfJdk = project.stream()
                    .map(Nests::top)
                    .distinct()
                    .flatMap(reach::nestOf)
                    .filter(this::overridesJdk)
                    .toList();
        }
        return overridesOfJdk;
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

    private Set<String> ancestors(InvokeDynamicInsnNode lambda) {
        return reach.program.ancestors(Type.getReturnType(lambda.desc).getInternalName());
    }

    private Stream<MethodInfo> target(InvokeDynamicInsnNode lambda) {
        Handle target = (Handle) lambda.bsmArgs[1];
        return code.isJdk(target.getOwner())
                ? Stream.empty()
                : reach.entered(code.method(target.getOwner(), target.getName(), target.getDesc()));
    }
}
