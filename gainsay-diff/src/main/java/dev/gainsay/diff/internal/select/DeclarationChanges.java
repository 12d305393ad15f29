package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.Declarations;
import dev.gainsay.bytecode.internal.program.Declarations.Declaration;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Accounts for every difference between the declarations of two versions. Each is listed, is {@code declared}, or raises a
 * doubt, which is {@code declared} in turn if it selects nothing. A member that one side lacks, and that no caller or
 * framework can name, is accounted for by the code that uses it.
 */
final class DeclarationChanges implements Opcodes {
    /**
     * A member that changed in ways that no call shows.
     *
     * @param difference of all that is declared of it
     * @param annotations of those alone, and zero if they are alike
     */
    record Declared(MethodName name, List<String> reasons, Change.Resource difference, Change.Resource annotations) {
        MethodResult result(String signature) {
            String reason = String.join("; ", reasons) + ": review that by hand, then run gainsay accept";
            return MethodResult.unexamined(name, Verdict.DECLARED, reason, signature, false);
        }

        String signature() {
            return AcceptedLine.of(name, difference.old(), difference.next());
        }
    }

    final Map<MethodName, Declared> declared = new LinkedHashMap<>();

    /** The fields, the classes and the annotated methods that were added or removed. */
    final List<MethodResult> oneSided = new ArrayList<>();

    final List<Doubt> doubts = new ArrayList<>();

    private final Codebase old;
    private final Codebase next;
    private final Filter filter;
    private final Users users;

    /** {@code explained} names the classes whose changed code has selected their users already. */
    DeclarationChanges(Codebase old, Codebase next, Filter filter, Users users, Set<String> explained) {
        this.old = old;
        this.next = next;
        this.filter = filter;
        this.users = users;
        for (String name : Changes.union(next.declaring(), old.declaring())) {
            ClassInfo before = old.declaring().contains(name) ? old.program().find(name) : null;
            ClassInfo after = next.declaring().contains(name) ? next.program().find(name) : null;
            if (before == null || after == null) {
                listClass(before, after);
            } else if (!before.declarations().equals(after.declarations())) {
                compare(before, after, explained.contains(name));
            }
        }
    }

    private boolean isAsked(MethodName name) {
        String type = name.type().replace('.', '/');
        return (next.isOwn(Nests.top(type)) || old.isOwn(Nests.top(type))) && filter.admits(type, name.name());
    }

    /** A class with public methods is listed by those. */
    private void listClass(@Nullable ClassInfo before, @Nullable ClassInfo after) {
        ClassInfo type = before == null ? after : before;
        if (type != null) {
            Codebase side = before == null ? next : old;
            boolean open = side.isVisible(type.name(), true);
            boolean annotated = type.declarations().members().values().stream()
                    .anyMatch(member -> !member.annotations().isEmpty());
            boolean callable = type.methods().values().stream().anyMatch(method -> method.is(ACC_PUBLIC));
            if (open ? !callable : annotated && !type.local()) {
                list(MemberVersions.named(type, Declarations.CLASS), before == null, members(type));
            }
        }
    }

    private void list(MethodName name, boolean added, Object content) {
        if (isAsked(name)) {
            long hash = Change.Resource.hash(content);
            String signature = AcceptedLine.of(name, added ? null : hash, added ? hash : null);
            oneSided.add(
                    MethodResult.unexamined(name, added ? Verdict.ADDED : Verdict.REMOVED, null, signature, false));
        }
    }

    private static Map<String, Declaration> members(ClassInfo type) {
        return type.declarations().members();
    }

    private void compare(ClassInfo before, ClassInfo after, boolean explained) {
        for (String key : Changes.union(members(after).keySet(), members(before).keySet())) {
            MemberVersions member = new MemberVersions(old, next, before, after, key);
            List<String> reasons = member.declaredChanges();
            if (!reasons.isEmpty() && isAsked(member.name())) {
                declared.put(member.name(), member.declared(reasons));
            } else if (member.isListed()) {
                list(member.name(), member.isAdded(), Objects.requireNonNull(member.either()));
            } else if (!explained && !member.otherChanges().isEmpty()) {
                Set<String> using = member.isClass() ? users.ofClass(after.name()) : users.ofMember(after.name(), key);
                doubt(using, after, member.declared(member.otherChanges()));
            }
        }
        if (!explained
                && before.initialiser().fingerprint() != after.initialiser().fingerprint()
                && !after.is(ACC_SYNTHETIC)) {
            Change.Resource difference = new Change.Resource(
                    before.initialiser().fingerprint(), after.initialiser().fingerprint(), List.of());
            if (hasSameParts(before, after)) {
                MethodName name = MemberVersions.named(after, Declarations.CLASS);
                List<String> reason = List.of("its static initialiser runs in another order");
                doubt(users.ofClass(after.name()), after, new Declared(name, reason, difference, difference));
            }
        }
        Object oldShape = shape(before);
        Object newShape = shape(after);
        if (!oldShape.equals(newShape)) {
            Change.Resource difference = Change.Resource.of(oldShape, newShape);
            doubts.add(new Doubt(users.reflectingOn(after.name()), after.source(), difference, false, null));
        }
    }

    /** Otherwise a part is a change of its own. */
    private static boolean hasSameParts(ClassInfo before, ClassInfo after) {
        return parts(before).equals(parts(after));
    }

    private static Map<String, Long> parts(ClassInfo type) {
        return type.methods().values().stream()
                .filter(method -> method.signature().startsWith(MethodInfo.INITIALISER))
                .collect(Collectors.toMap(MethodInfo::signature, MethodInfo::fingerprint));
    }

    private void doubt(Set<String> using, ClassInfo type, Declared otherwise) {
        if (isAsked(otherwise.name())) {
            MethodResult result = otherwise.result(otherwise.signature());
            doubts.add(new Doubt(using, type.source(), otherwise.difference(), true, result));
        }
    }

    /** What reflection commonly looks at: fields in their order, and methods in none, but no plain private helper. */
    private static Object shape(ClassInfo type) {
        List<String> fields = new ArrayList<>();
        List<String> rest = new ArrayList<>();
        members(type).forEach((key, member) -> {
            boolean helper = member.is(ACC_PRIVATE)
                    && member.annotations().isEmpty()
                    && type.methods().containsKey(key)
                    && !Impact.SERIAL_HOOKS.contains(key.substring(0, key.indexOf('(')));
            if (!helper) {
                (type.fields().containsKey(key) && !member.is(ACC_STATIC) ? fields : rest).add(key + member);
            }
        });
        return List.of(fields, rest.stream().sorted().toList());
    }
}
