package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.Declarations;
import dev.gainsay.bytecode.internal.program.Declarations.Declaration;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A field, a method or the class itself, as the two versions of one class declare it. */
record MemberVersions(Codebase old, Codebase next, ClassInfo oldClass, ClassInfo newClass, String key)
        implements Opcodes {
    private static final String SERIAL_VERSION = "serialVersionUID:J";
    private static final Pattern PACKAGE_OR_TEXT = Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|@(?:\\w+\\.)+");
    private static final String SERIALIZABLE = "java/io/Serializable";

    static MethodName named(ClassInfo type, String key) {
        String owner = type.name().replace('/', '.');
        if (key.equals(Declarations.CLASS)) {
            return MethodName.ofClass(owner);
        }
        return type.methods().containsKey(key)
                ? EntryPoints.name(type.name(), key)
                : MethodName.ofField(owner, key.substring(0, key.indexOf(':')));
    }

    MethodName name() {
        return named(after() == null ? oldClass : newClass, key);
    }

    boolean isClass() {
        return key.equals(Declarations.CLASS);
    }

    private boolean isField() {
        return oldClass.fields().containsKey(key) || newClass.fields().containsKey(key);
    }

    private @Nullable Declaration before() {
        return declaration(old, oldClass);
    }

    private @Nullable Declaration after() {
        return declaration(next, newClass);
    }

    /** A field that moved to a superclass is still the class's. */
    private @Nullable Declaration declaration(Codebase side, ClassInfo type) {
        ClassInfo declarer = isField() ? side.program().find(side.program().declarer(type.name(), key)) : type;
        return declarer == null ? null : declarer.declarations().members().get(key);
    }

    @Nullable
    Declaration either() {
        return after() == null ? before() : after();
    }

    DeclarationChanges.Declared declared(List<String> reasons) {
        Declaration before = before();
        Declaration after = after();
        Change.Resource difference = Change.Resource.of(
                List.of(String.valueOf(before), isLocking(oldClass)),
                List.of(String.valueOf(after), isLocking(newClass)));
        boolean annotatedAlike =
                before == null || after == null || before.annotations().equals(after.annotations());
        return new DeclarationChanges.Declared(
                name(), reasons, difference, annotatedAlike ? new Change.Resource(0, 0, List.of()) : difference);
    }

    /** Whether it is on one side only for its callers or a framework. Public methods are listed as entry points. */
    boolean isListed() {
        boolean wasOpen = isOpen(old, oldClass, before());
        boolean isOpen = isOpen(next, newClass, after());
        if (isField() && wasOpen != isOpen) {
            return !hasNamesake();
        }
        return (before() == null) != (after() == null)
                && !wasOpen
                && !isOpen
                && !Objects.requireNonNull(either()).annotations().isEmpty();
    }

    boolean isAdded() {
        return before() == null || isOpen(next, newClass, after());
    }

    /** A constant whose type changed is compared by its value. */
    private boolean hasNamesake() {
        String prefix = key.substring(0, key.indexOf(':') + 1);
        return Stream.of(oldClass, newClass)
                .flatMap(type -> type.declarations().members().entrySet().stream())
                .anyMatch(other -> other.getKey().startsWith(prefix)
                        && !other.getKey().equals(key)
                        && other.getValue().value() != null);
    }

    private static boolean isOpen(Codebase side, ClassInfo type, @Nullable Declaration member) {
        return member != null && member.is(ACC_PUBLIC) && side.isVisible(type.name(), true);
    }

    /** The changes that only a framework, another thread, a serialised form or a caller's type test could tell. */
    List<String> declaredChanges() {
        Declaration before = before();
        Declaration after = after();
        List<String> reasons = new ArrayList<>(serialChanges(before, after));
        if (before == null || after == null) {
            return reasons;
        }
        List<String> lost = without(before.annotations(), after.annotations());
        List<String> gained = without(after.annotations(), before.annotations());
        if (!lost.isEmpty() || !gained.isEmpty()) {
            boolean told = !brief(lost).equals(brief(gained));
            reasons.add(
                    told
                            ? became(brief(lost), brief(gained))
                            : became(String.join(" ", lost), String.join(" ", gained)));
        }
        if (isClass()) {
            lostAncestors().forEach(ancestor -> reasons.add("it is no longer a " + ancestor.replace('/', '.')));
        } else if (isField()) {
            addFlag(reasons, "volatile", before.is(ACC_VOLATILE), after.is(ACC_VOLATILE));
            addFlag(reasons, "transient", before.is(ACC_TRANSIENT), after.is(ACC_TRANSIENT));
        } else {
            addFlag(reasons, "synchronized", isLocking(oldClass), isLocking(newClass));
            if (!Objects.equals(before.value(), after.value())) {
                reasons.add("its default " + became(text(before.value()), text(after.value())));
            }
        }
        return reasons;
    }

    private static List<String> without(Set<String> all, Set<String> others) {
        return all.stream().filter(each -> !others.contains(each)).toList();
    }

    /** Some annotations without their packages. One that the compiler put on a declaration and on its type is named once. */
    private static String brief(List<String> annotations) {
        return annotations.stream()
                .filter(each -> {
                    String bare = each.replaceFirst(" on a type \\([^ ]*\\)$", "");
                    return bare.equals(each)
                            || annotations.stream()
                                    .noneMatch(other -> other.equals(bare) || other.startsWith(bare + " on parameter"));
                })
                .map(each -> PACKAGE_OR_TEXT.matcher(each).replaceAll(match -> match.group(1) == null ? "@" : "$1"))
                .collect(Collectors.joining(" "));
    }

    private static String text(@Nullable Object value) {
        return value == null ? "" : value.toString();
    }

    private static String became(String before, String after) {
        if (before.isEmpty() || after.isEmpty()) {
            return before + after + (before.isEmpty() ? " was added" : " was removed");
        }
        return before + " became " + after;
    }

    private static void addFlag(List<String> reasons, String flag, boolean before, boolean after) {
        if (before != after) {
            reasons.add((after ? "it is now " : "it is no longer ") + flag);
        }
    }

    /** A block counts as the keyword does, and so does one that moved to a method which only this side has. */
    private boolean isLocking(ClassInfo type) {
        MethodInfo method = type.methods().get(key);
        ClassInfo other = type.declarations().equals(oldClass.declarations()) ? newClass : oldClass;
        return method != null
                && Stream.concat(
                                Stream.of(method),
                                method.uses().stream()
                                        .filter(use -> use.owner().equals(type.name())
                                                && !other.methods().containsKey(use.member()))
                                        .flatMap(use ->
                                                Stream.ofNullable(type.methods().get(use.member()))))
                        .anyMatch(each -> each.is(ACC_SYNCHRONIZED)
                                || each.uses().stream().anyMatch(use -> use.how() == Use.How.LOCK));
    }

    private Stream<String> lostAncestors() {
        Set<String> kept = next.program().ancestors(newClass.name());
        return old.program().ancestors(oldClass.name()).stream()
                .filter(ancestor -> !kept.contains(ancestor) && !ancestor.equals("java/lang/Record"))
                .filter(ancestor -> next.isVisible(ancestor, true)
                        && (next.isVisible(newClass.name(), true) || ancestor.equals(SERIALIZABLE)));
    }

    /** A class that names its version means to read what earlier versions wrote, and those have the fields that it had. */
    private List<String> serialChanges(@Nullable Declaration before, @Nullable Declaration after) {
        if (isClass() || !old.program().ancestors(oldClass.name()).contains(SERIALIZABLE) || oldClass.is(ACC_ENUM)) {
            return List.of();
        }
        String was = before == null ? "" : text(before.value());
        String is = after == null ? "" : text(after.value());
        if (key.equals(SERIAL_VERSION)) {
            return was.equals(is) ? List.of() : List.of("the serial version " + became(was, is));
        } else if (!isField() && Impact.SERIAL_HOOKS.contains(name().name()) && (before == null) != (after == null)) {
            return List.of("serialisation " + (before == null ? "now calls it" : "no longer calls it"));
        }
        boolean dropped = isField()
                && before != null
                && !before.is(ACC_STATIC | ACC_TRANSIENT)
                && (after == null || after.is(ACC_STATIC))
                && newClass.fields().containsKey(SERIAL_VERSION);
        return dropped ? List.of("it is no longer in the serialised form") : List.of();
    }

    /** What else differs, for a compiler or reflection to see. A constant's value is seen where it is used. */
    List<String> otherChanges() {
        Declaration before = before();
        Declaration after = after();
        List<String> reasons = new ArrayList<>();
        if (before != null && after != null) {
            if (before.access() != after.access()) {
                reasons.add("its modifiers changed");
            }
            before.rest().forEach((what, value) -> {
                if (!value.equals(after.rest().get(what))) {
                    reasons.add("its " + what + " changed");
                }
            });
        }
        return reasons;
    }
}
