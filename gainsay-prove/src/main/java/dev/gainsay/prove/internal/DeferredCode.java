package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.AssertPatterns;
import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.prove.internal.run.EscapingObjects;
import dev.gainsay.prove.internal.run.Goal;
import dev.gainsay.prove.internal.run.SymbolicRun;
import dev.gainsay.prove.internal.run.Unseen;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The code that a method leaves for its caller to run: lambdas, and the methods of objects whose class is hidden. Its
 * asserts count as that method's, and no run of the method enters it.
 */
final class DeferredCode {
    private final Reach reach;
    private final Code code;

    private final Collaborators collaborators;

    /** {@code home} is the jar or folder of the methods that are asked about. */
    DeferredCode(Code code, Path home) {
        this.code = code;
        reach = new Reach(code, new Nests());
        Set<Path> own = code.classPath().files().values().stream()
                .distinct()
                .filter(entry -> entry.equals(home) || Files.isDirectory(entry))
                .collect(Collectors.toSet());
        collaborators = new Collaborators(
                reach, file -> own.contains(code.classPath().files().get(file)), false);
    }

    /** Null if nothing that a run leaves can go wrong later. */
    @Nullable
    String objection(SymbolicRun run, Goal goal) {
        for (Unseen unseen : run.unseen()) {
            if (unseen instanceof Unseen.Invocation call
                    && mayFail(collaborators.resolved(collaborators.of(call)).toList(), goal)) {
                return "it calls " + Code.display(call.owner()) + "#" + call.name()
                        + ", behind which an assert may fail, which is not modelled";
            }
        }
        EscapingObjects remains = new EscapingObjects(run);
        for (MethodBody target : remains.lambdas) {
            if (goal == Goal.EXCEPTIONS || mayFail(target, goal)) {
                return "it leaves a lambda that may fail when it is called, which is not modelled";
            }
        }
        for (String type : remains.classes) {
            if (!isVisible(type, true)
                    && overriding(type)
                            .anyMatch(body ->
                                    (goal == Goal.EXCEPTIONS && !isVisible(type, false)) || mayFail(body, goal))) {
                return "it leaves a new " + Code.display(type)
                        + " whose methods may fail when they are called, which is not modelled";
            }
        }
        return null;
    }

    /** Whether code in any package, or else in its own, can name a class. */
    private boolean isVisible(String type, boolean everywhere) {
        return code.get(type).innerClasses.stream()
                .filter(inner -> inner.name.equals(type))
                .findFirst()
                .map(inner -> inner.outerName != null
                        && (everywhere
                                ? (inner.access & Opcodes.ACC_PUBLIC) != 0
                                : (inner.access & Opcodes.ACC_PRIVATE) == 0)
                        && isVisible(inner.outerName, everywhere))
                .orElse(!everywhere || code.is(type, Opcodes.ACC_PUBLIC));
    }

    /** What a class runs for the methods of its supertypes, unless that is the JDK's. */
    private Stream<MethodBody> overriding(String type) {
        return code.ancestors(type).stream()
                .skip(1)
                .flatMap(parent -> code.get(parent).methods.stream())
                .filter(method -> (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == 0
                        && !method.name.startsWith("<"))
                .map(method -> code.method(type, method.name, method.desc))
                .filter(body -> !body.isJdk());
    }

    private boolean mayFail(MethodBody body, Goal goal) {
        return mayFail(reach.entered(body).toList(), goal);
    }

    private boolean mayFail(List<MethodInfo> starts, Goal goal) {
        Collection<MethodInfo> all = reach.from(
                        starts, any -> true, method -> collaborators.resolved(collaborators.of(method)))
                .values();
        return all.size() > Reach.MAX_METHODS
                || all.stream()
                        .filter(method -> !code.isJdk(method.owner()))
                        .flatMap(reach::instructions)
                        .anyMatch(instruction -> instruction instanceof TypeInsnNode made
                                && made.getOpcode() == Opcodes.NEW
                                && reach.program.ancestors(made.desc).contains(AssertPatterns.ERROR)
                                && (goal != Goal.DEMANDED
                                        || AssertPatterns.message(made).startsWith(AssertPatterns.PROVE)));
    }
}
