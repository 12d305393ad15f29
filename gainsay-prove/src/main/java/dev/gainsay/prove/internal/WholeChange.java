package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.prove.internal.run.Reflection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** All that differs between two versions, where that is only the bodies of methods and which private methods there are. */
final class WholeChange {
    private final List<MethodInfo> changed = new ArrayList<>();
    private final boolean onlyBodies;
    private final boolean samePrivateMethods;

    WholeChange(VersionPair versions) {
        ClassPath old = versions.codes.get(0).classPath();
        ClassPath next = versions.codes.get(1).classPath();
        List<String> files = Stream.concat(old.files().keySet().stream(), next.files().keySet().stream())
                .distinct()
                .filter(file ->
                        !Objects.equals(old.files().get(file), next.files().get(file))
                                && !Arrays.equals(old.read(file), next.read(file)))
                .toList();
        onlyBodies = files.stream()
                .allMatch(file -> Program.isClass(file)
                        && old.files().containsKey(file)
                        && next.files().containsKey(file)
                        && Arrays.equals(outline(old, file, false), outline(next, file, false)));
        samePrivateMethods = onlyBodies
                && files.stream().allMatch(file -> Arrays.equals(outline(old, file, true), outline(next, file, true)));
        if (onlyBodies) {
            files.stream()
                    .map(Program::className)
                    .flatMap(versions.reaches.get(1)::nestOf)
                    .distinct()
                    .filter(method -> {
                        List<MethodInfo> both = versions.resolve(method.owner(), method.signature());
                        // Only changed code calls a private method that one version lacks.
                        return both.size() == 2 ? !versions.isAlike(both) : !method.is(Opcodes.ACC_PRIVATE);
                    })
                    .forEach(changed::add);
        }
    }

    /** Whether some kind of reflection finds the same in both versions. */
    boolean isHiddenFrom(Reflection reflection) {
        return reflection == Reflection.MEMBERS
                ? onlyBodies
                : reflection == Reflection.PRIVATE_MEMBERS && samePrivateMethods;
    }

    /** The methods that changed; nothing if anything else did. */
    Optional<List<MethodInfo>> methods() {
        return onlyBodies ? Optional.of(changed) : Optional.empty();
    }

    /** A class without its code, and unless {@code whole}, without the private methods that no annotation points to. */
    private static byte[] outline(ClassPath classPath, String file, boolean whole) {
        ClassNode type = new ClassNode();
        new ClassReader(Objects.requireNonNull(classPath.read(file)))
                .accept(type, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        type.innerClasses.removeIf(inner -> !inner.name.equals(type.name) && !type.name.equals(inner.outerName));
        type.methods.removeIf(method -> !whole
                && (method.access & Opcodes.ACC_PRIVATE) != 0
                && method.visibleAnnotations == null
                && !method.name.matches("<init>|(read|write)(Object\\w*|Resolve|Replace)"));
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }
}
