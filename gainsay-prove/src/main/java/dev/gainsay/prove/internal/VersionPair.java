package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.ProgramPair;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.prove.internal.run.Abstraction;
import dev.gainsay.prove.internal.run.Reflection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** The code of two versions, and what is the same in both. */
final class VersionPair {
    /** A method with no loop and no more instructions is entered, since a getter says more than an unknown function. */
    private static final int SMALL = 24;

    private static final int SMALL_CONSTRUCTOR = 120;

    final List<Code> codes;
    final List<Reach> reaches;
    final List<Collaborators> collaborators;
    final ProgramPair programs;
    private @Nullable Set<String> movedAncestors;
    private @Nullable Boolean sharesResources;
    private @Nullable WholeChange wholeChange;
    private @Nullable List<String> reorderedEnums;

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

    /** Whether both versions have a method, with the same code in the same class. */
    boolean isAlike(List<MethodInfo> both) {
        return both.size() == 2
                && both.get(0).owner().equals(both.get(1).owner())
                && both.get(0).is(Opcodes.ACC_SYNCHRONIZED) == both.get(1).is(Opcodes.ACC_SYNCHRONIZED)
                && programs.isAlike(both.get(0), both.get(1));
    }

    /** Whether the instructions of an unchanged method link in both versions, or fail to for the same reasons. */
    boolean linksAlike(List<MethodInfo> both) {
        return reaches.get(0).linkErrors(both.get(0)).equals(reaches.get(1).linkErrors(both.get(1)));
    }

    /** The enums that a class mentions, and whose constants have other places. The JDK can tell, wherever it meets one. */
    List<String> reorderedEnumsOf(String type) {
        if (reorderedEnums == null) {
            reorderedEnums = codes.get(0).descendants("java/lang/Enum").stream()
                    .filter(name -> !collaborators.get(0).isForeign(name)
                            && codes.get(1).find(name) != null)
                    .filter(name -> Collections.indexOfSubList(constants(1, name), constants(0, name)) != 0)
                    .toList();
        }
        return reorderedEnums.stream()
                .filter(name -> codes.get(0).mentions(type, name))
                .toList();
    }

    private List<String> constants(int side, String type) {
        return codes.get(side).get(type).fields.stream()
                .filter(field -> (field.access & Opcodes.ACC_ENUM) != 0)
                .map(field -> field.name)
                .toList();
    }

    WholeChange wholeChange() {
        if (wholeChange == null) {
            wholeChange = new WholeChange(this);
        }
        return wholeChange;
    }

    /** Whether every file other than a class is the same in both versions. */
    boolean sharesResources() {
        if (sharesResources == null) {
            ClassPath old = codes.get(0).classPath();
            ClassPath next = codes.get(1).classPath();
            sharesResources = Stream.concat(old.files().keySet().stream(), next.files().keySet().stream())
                    .filter(file -> !Program.isClass(file)
                            && !Objects.equals(
                                    old.files().get(file), next.files().get(file)))
                    .allMatch(file -> Arrays.equals(old.read(file), next.read(file)));
        }
        return sharesResources;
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
                switch (Reflection.of(use.owner(), use.name())) {
                    case NONE -> false;
                    case RESOURCES -> !sharesResources();
                    case HIERARCHY -> movesAny();
                    case MEMBERS, PRIVATE_MEMBERS, CODE -> true;
                };
            case TEST, NAME -> isMoved(use.owner());
            case CREATE -> !programs.movedAncestors(use.owner()).isEmpty();
            default -> false;
        };
    }

    /** Whether some class has gained or lost a type as an ancestor. */
    boolean isMoved(String type) {
        return movedAncestors().contains(type.replaceAll("^\\[+L|;$", ""));
    }

    boolean movesAny() {
        return !movedAncestors().isEmpty();
    }

    private Set<String> movedAncestors() {
        if (movedAncestors == null) {
            Map<String, List<String>> before = codes.get(0).parents();
            movedAncestors = codes.get(1).parents().entrySet().stream()
                    .filter(each ->
                            !before.getOrDefault(each.getKey(), each.getValue()).equals(each.getValue()))
                    .flatMap(each -> programs.movedAncestors(each.getKey()).stream())
                    .collect(Collectors.toSet());
        }
        return movedAncestors;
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

    static boolean isSmall(MethodBody method) {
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
