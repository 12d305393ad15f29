package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.ProgramPair;
import dev.gainsay.bytecode.internal.program.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** Finds the methods whose code differs between two versions, and those whose equal code has come to mean something else. */
final class Changes {
    final List<Change> all = new ArrayList<>();
    final List<Doubt> doubts = new ArrayList<>();

    /** The methods that have come to write another field, which only that field's readers can show. */
    final Set<String> misdirected = new HashSet<>();

    private final Codebase old;
    private final Codebase next;
    private final ProgramPair programs;
    private final Users users;

    Changes(Codebase old, Codebase next, Users users) {
        this.old = old;
        this.next = next;
        this.users = users;
        programs = new ProgramPair(old.program(), next.program());
        for (String key :
                union(next.graph().methods().keySet(), old.graph().methods().keySet())) {
            MethodInfo before = old.graph().methods().get(key);
            MethodInfo after = next.graph().methods().get(key);
            if (before == null || after == null || before.fingerprint() != after.fingerprint()) {
                MethodInfo method = Objects.requireNonNull(after == null ? before : after);
                all.add(new Change(key, before, after, (after == null ? old : next).source(method.owner()), null));
            }
        }
        if (!all.isEmpty() || next.program().included().values().stream().anyMatch(this::isRewritten)) {
            compareLinks();
            compareAncestors();
        }
    }

    /** A nest with the same bytes on both sides is read once. */
    private boolean isRewritten(ClassInfo type) {
        ClassInfo before = old.program().included().get(type.name());
        return before == null || !before.declarations().equals(type.declarations());
    }

    static Set<String> union(Set<String> first, Set<String> second) {
        Set<String> all = new LinkedHashSet<>(first);
        all.addAll(second);
        return all;
    }

    private void add(String key, String file, Change.Resource difference) {
        all.add(new Change(
                key, old.graph().methods().get(key), next.graph().methods().get(key), file, difference));
    }

    /** As when a field that hid another was deleted. */
    private void compareLinks() {
        for (MethodInfo method : next.graph().methods().values()) {
            MethodInfo before = old.graph().methods().get(method.key());
            for (Use use : before == null ? List.<Use>of() : List.copyOf(new LinkedHashSet<>(method.uses()))) {
                if (next.program().included().containsKey(use.owner())
                        && programs.isRelinked(use)
                        && Objects.requireNonNull(before).uses().contains(use)) {
                    if (use.how() == Use.How.WRITE) {
                        misdirected.add(method.key());
                    }
                    add(
                            method.key(),
                            next.source(use.owner()),
                            Change.Resource.of(programs.meaning(use, true), programs.meaning(use, false)));
                }
            }
        }
    }

    /** A class that gained or lost an ancestor changes what tests for that ancestor or casts to it, and what makes the class. */
    private void compareAncestors() {
        Map<String, ClassInfo> movers = new HashMap<>();
        for (ClassInfo type : next.program().included().values()) {
            Set<String> moved = old.program().included().containsKey(type.name())
                    ? programs.movedAncestors(type.name())
                    : Set.<String>of();
            moved.forEach(ancestor -> movers.putIfAbsent(ancestor, type));
            List<String> telling = moved.stream().filter(this::tellsApart).toList();
            Set<String> creators = telling.isEmpty() ? Set.of() : users.naming(type.name(), this::creates);
            if (telling.stream().allMatch(ancestor -> isGainedInterface(type, ancestor))) {
                doubts.add(new Doubt(creators, type.source(), ancestry(type), false, null));
            } else {
                creators.forEach(creator -> add(creator, type.source(), ancestry(type)));
            }
            for (String ancestor : telling) {
                Set<String> casting = users.naming(ancestor, use -> use.how() == Use.How.NAME);
                doubts.add(new Doubt(casting, type.source(), ancestry(type), true, null));
            }
        }
        for (MethodInfo method : movers.isEmpty()
                ? List.<MethodInfo>of()
                : next.graph().methods().values()) {
            method.uses().stream()
                    .filter(use ->
                            use.how() == Use.How.TEST && old.graph().methods().containsKey(method.key()))
                    .flatMap(use -> Stream.ofNullable(movers.get(use.owner())))
                    .distinct()
                    .forEach(type -> add(method.key(), type.source(), ancestry(type)));
        }
    }

    private boolean creates(Use use) {
        return use.how() == Use.How.CREATE;
    }

    /** No unchanged code can ask for a type that one side lacks, and hardly any asks whether a class is a record. */
    private boolean tellsApart(String ancestor) {
        return old.program().find(ancestor) != null
                && next.program().find(ancestor) != null
                && !ancestor.equals("java/lang/Record");
    }

    private boolean isGainedInterface(ClassInfo type, String ancestor) {
        return next.program().is(ancestor, Opcodes.ACC_INTERFACE)
                && next.program().ancestors(type.name()).contains(ancestor);
    }

    private Change.Resource ancestry(ClassInfo type) {
        return new Change.Resource(
                List.copyOf(old.program().ancestors(type.name())).hashCode(),
                List.copyOf(next.program().ancestors(type.name())).hashCode(),
                List.of());
    }
}
