package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.ProgramPair;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.prove.internal.run.Abstraction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** The code of two versions, and what is the same in both. */
final class VersionPair {
    private static final Pattern OUTSIDE = Pattern.compile(
            "java/lang/(Class|ClassLoader|Module|StackWalker|reflect/(?!Array$).*|invoke/MethodHandle.*)|java/util/(ResourceBundle|ServiceLoader)");
    private static final Pattern HARMLESS =
            Pattern.compile("(desiredAssertionStatus|get(Simple)?Name|is(Array|Primitive)|getComponentType)\\(.*");

    /** A method with no loop and no more instructions is entered, since a getter says more than an unknown function. */
    private static final int SMALL = 24;

    private static final int SMALL_CONSTRUCTOR = 120;

    final List<Code> codes;
    final List<Reach> reaches;
    final List<Collaborators> collaborators;
    final ProgramPair programs;
    private @Nullable Set<String> movedAncestors;

    /** {@code librariesAreForeign} says that no library which both versions share can call one that they do not. */
    VersionPair(Code old, Code next, boolean librariesAreForeign) {
        codes = List.of(old, next);
        Nests nests = new Nests();
        reaches = codes.stream().map(code -> new Reach(code, nests)).toList();
        Predicate<String> differs = file -> !Objects.equals(
                old.classPath().files().get(file), next.classPath().files().get(file));
        collaborators = reaches.stream()
                .map(reach -> new Collaborators(reach, differs, librariesAreForeign))
                .toList();
        programs = new ProgramPair(reaches.get(0).program, reaches.get(1).program);
    }

    /** Whether the jar or folder of a class differs between two versions, and no other jar does. */
    static boolean sharesLibraries(String type, Code one, Code other) {
        return sharesOwn(type, one, other) && sharesOwn(type, other, one);
    }

    private static boolean sharesOwn(String type, Code one, Code other) {
        Set<Path> own = new HashSet<>(one.classPath().files().values());
        own.removeAll(new HashSet<>(other.classPath().files().values()));
        return own.remove(one.classPath().files().get(type + ".class"))
                && own.stream().allMatch(Files::isDirectory);
    }

    /** What a class runs for a signature, in each version that has it. */
    List<MethodInfo> resolve(String owner, String signature) {
        return reaches.stream()
                .flatMap(reach -> Stream.ofNullable(reach.resolve(owner, signature)))
                .toList();
    }

    boolean isSynchronisedAlike(MethodInfo before, MethodInfo after) {
        return before.is(Opcodes.ACC_SYNCHRONIZED) == after.is(Opcodes.ACC_SYNCHRONIZED);
    }

    String stableName(int side, String localClass) {
        Code code = codes.get(side);
        MethodNode any = code.get(localClass).methods.stream()
                .filter(method -> method.name.equals("<init>"))
                .findFirst()
                .orElseThrow();
        return reaches.get(side)
                .info(code.method(localClass, any.name, any.desc))
                .owner();
    }

    /** Whether equal instructions may do something else, because they look at the classes themselves. */
    boolean looksBeyondCode(Use use) {
        return switch (use.how()) {
            case CALL, DISPATCH ->
                OUTSIDE.matcher(use.owner()).matches()
                        && !HARMLESS.matcher(use.member()).matches();
            case TEST, NAME -> isMoved(use.owner());
            case CREATE -> !programs.movedAncestors(use.owner()).isEmpty();
            default -> false;
        };
    }

    /** Whether some class has gained or lost a type as an ancestor. */
    boolean isMoved(String type) {
        if (movedAncestors == null) {
            Map<String, List<String>> before = codes.get(0).parents();
            movedAncestors = codes.get(1).parents().entrySet().stream()
                    .filter(each ->
                            !before.getOrDefault(each.getKey(), each.getValue()).equals(each.getValue()))
                    .flatMap(each -> programs.movedAncestors(each.getKey()).stream())
                    .collect(Collectors.toSet());
        }
        return movedAncestors.contains(type.replaceAll("^\\[+L|;$", ""));
    }

    /** What a run of one version is told. With {@code hiding}, it leaves unchanged methods of any size unknown. */
    Abstraction abstraction(int side, boolean hiding) {
        return new Abstraction() {
            @Override
            public boolean hides(MethodBody callee) {
                return hiding && !callee.is(Opcodes.ACC_SYNTHETIC) && !isSmall(callee) && isUnchanged(side, callee);
            }

            @Override
            public boolean hidesRecursion() {
                return hiding;
            }

            @Override
            public String nameOf(MethodBody lambda) {
                return "lambda " + reaches.get(side).info(lambda).fingerprint();
            }

            @Override
            public String nameOf(String localClass) {
                return stableName(side, localClass);
            }
        };
    }

    private static boolean isSmall(MethodBody method) {
        long size = Stream.of(method.node().instructions.toArray())
                .filter(each -> each.getOpcode() >= 0)
                .count();
        return size == 0
                || (size <= (method.isConstructor() ? SMALL_CONSTRUCTOR : SMALL)
                        && method.graph().order().stream()
                                .allMatch(block -> method.graph().loopAt(block) == null));
    }

    private boolean isUnchanged(int side, MethodBody method) {
        if (collaborators.get(side).isForeign(method.owner())) {
            return true;
        }
        List<MethodInfo> both = resolve(method.owner(), method.node().name + method.node().desc);
        return both.size() == 2
                && both.stream().allMatch(each -> each.spelling().equals(method.key()))
                && programs.isAlike(both.get(0), both.get(1));
    }
}
