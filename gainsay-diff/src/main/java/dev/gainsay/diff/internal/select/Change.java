package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * A method whose code differs or is on one side only, or one that depends on something else that differs: a resource, a
 * declaration, or its place in an initialiser.
 *
 * @param file its source file, or where that other thing is
 * @param resource what is known of that other thing
 */
record Change(
        String key,
        @Nullable MethodInfo old,
        @Nullable MethodInfo next,
        String file,
        @Nullable Resource resource) {
    /** What differs beside code: a hash of each side's, and the words that one side lacks. */
    record Resource(long old, long next, List<String> words) {
        /** Of two things that print alike in every JVM. */
        static Resource of(Object old, Object next) {
            return new Resource(hash(old), hash(next), List.of());
        }

        static long hash(Object content) {
            return content.toString().chars().asLongStream().reduce(1, (hash, next) -> Chance.mix(hash + next));
        }
    }

    boolean isOnBothSides() {
        return old != null && next != null;
    }

    boolean isOfInitialiser() {
        return method().name().startsWith(MethodInfo.INITIALISER);
    }

    /** Whether it is in a static block after the last field is set, so that no read of a field need follow it. */
    boolean isOfTrailingBlock() {
        return method().name().equals(MethodInfo.INITIALISER);
    }

    MethodInfo method() {
        return Objects.requireNonNull(next == null ? old : next);
    }

    @Nullable
    MethodInfo on(boolean oldSide) {
        return oldSide ? old : next;
    }

    long fingerprint(boolean oldSide) {
        MethodInfo method = on(oldSide);
        long content = resource != null
                ? (oldSide ? resource.old() : resource.next())
                : method == null ? 0 : method.fingerprint();
        return Chance.mix(content + key.hashCode());
    }

    /** Whether probes cannot see it run. */
    boolean isData() {
        return resource != null || isOfInitialiser();
    }

    /** Whether it is code that the compiler wrote, which has no lines of its own for a reader to look at. */
    boolean isCompilers() {
        String name = method().name().replace(MethodInfo.INITIALISER, "");
        return (name.isEmpty()
                        && (method().uses().isEmpty()
                                || method().uses().stream()
                                        .anyMatch(use -> use.member().startsWith("$SwitchMap"))))
                || name.startsWith("$")
                || (method().is(Opcodes.ACC_SYNTHETIC) && !name.startsWith("lambda$"));
    }

    /** The constants that one side lacks. */
    List<Object> exclusiveConstants() {
        if (resource != null) {
            return List.copyOf(resource.words());
        }
        Set<Object> before = new LinkedHashSet<>(old == null ? List.of() : old.constants());
        Set<Object> after = new LinkedHashSet<>(next == null ? List.of() : next.constants());
        return Stream.concat(after.stream(), before.stream())
                .filter(constant -> before.contains(constant) != after.contains(constant))
                .toList();
    }

    /** What a reader calls the method, or the field that a part of an initialiser sets. */
    String member() {
        if (resource != null) {
            return "";
        }
        String owner = method().owner();
        String type = owner.substring(owner.lastIndexOf('/') + 1)
                .replaceFirst("\\$([^$]*\\$)?[0-9a-f]*\\$\\d+.*", "")
                .replace('$', '.');
        String name = method().name()
                .replace(MethodInfo.INITIALISER, "")
                .replace("'", "")
                .replaceFirst("^lambda\\$([^$]*)\\$.*", "$1");
        return name.isEmpty() ? type : name.equals(MethodName.CONSTRUCTOR) ? "new " + type : type + "." + name;
    }
}
