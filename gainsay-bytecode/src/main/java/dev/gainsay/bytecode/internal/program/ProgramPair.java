package dev.gainsay.bytecode.internal.program;

import dev.gainsay.bytecode.internal.program.Declarations.Declaration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Two versions of a program. Equal instructions can mean different things in them, since they only name what they use. */
public final class ProgramPair {
    private final Program old;
    private final Program next;
    private final Map<Use, Boolean> relinked = new HashMap<>();

    public ProgramPair(Program old, Program next) {
        this.old = old;
        this.next = next;
    }

    /** Whether a method, or a part of an initialiser, has the same instructions, meaning and surroundings in both. */
    public boolean isAlike(MethodInfo before, MethodInfo after) {
        return before.fingerprint() == after.fingerprint()
                && after.uses().stream().noneMatch(this::isRelinked)
                && (!after.signature().startsWith(MethodInfo.INITIALISER)
                        || initialiser(old, before).fingerprint()
                                == initialiser(next, after).fingerprint());
    }

    private static Initialiser initialiser(Program side, MethodInfo part) {
        return Objects.requireNonNull(side.find(part.owner())).initialiser();
    }

    /** The ancestors that a class has in one version only. */
    public Set<String> movedAncestors(String type) {
        Set<String> before = old.ancestors(type);
        Set<String> after = next.ancestors(type);
        Set<String> moved = new LinkedHashSet<>();
        if (!before.equals(after) && old.find(type) != null && next.find(type) != null) {
            moved.addAll(before);
            moved.addAll(after);
            moved.removeIf(ancestor -> before.contains(ancestor) && after.contains(ancestor));
        }
        return moved;
    }

    /** Whether a use comes to another field, constant or method, though both that it can come to are unchanged. */
    public boolean isRelinked(Use use) {
        return (use.isCall() || use.isOfField())
                && !use.owner().startsWith("java/")
                && !use.owner().startsWith("[")
                && relinked.computeIfAbsent(use, use.isCall() ? this::callsAnother : this::touchesAnother);
    }

    /** What a use that {@link #isRelinked} comes to in one version. */
    public String meaning(Use use, boolean onOld) {
        Program side = onOld ? old : next;
        if (use.isCall()) {
            return Objects.requireNonNull(side.resolve(use.owner(), use.member()))
                    .key();
        }
        String declarer = side.declarer(use.owner(), use.member());
        return declarer + '.' + use.member() + '=' + value(side, declarer, use);
    }

    /** A method that one side lacks is a change of its own. */
    private boolean callsAnother(Use call) {
        MethodInfo before = old.resolve(call.owner(), call.member());
        MethodInfo after = next.resolve(call.owner(), call.member());
        return before != null
                && after != null
                && !before.owner().equals(after.owner())
                && !(before.blocks().isEmpty() && after.blocks().isEmpty())
                && declaresMethod(next, before)
                && declaresMethod(old, after);
    }

    private static boolean declaresMethod(Program side, MethodInfo method) {
        ClassInfo type = side.find(method.owner());
        return type != null && type.methods().containsKey(method.signature());
    }

    /** An object's field that only moved is the same field. One that hid another, or a static one, may not be. */
    private boolean touchesAnother(Use field) {
        String before = old.declarer(field.owner(), field.member());
        String after = next.declarer(field.owner(), field.member());
        if (!old.declares(before, field.member()) || !next.declares(after, field.member())) {
            return false;
        } else if (before.equals(after)) {
            return field.how() == Use.How.READ_STATIC
                    && !Objects.equals(value(old, before, field), value(next, after, field));
        }
        return field.isOfStaticField() || isHiding(old, field) || isHiding(next, field);
    }

    private static @Nullable Object value(Program side, String owner, Use field) {
        Declaration declared = Objects.requireNonNull(side.find(owner))
                .declarations()
                .members()
                .get(field.member());
        return declared == null ? null : declared.value();
    }

    private static boolean isHiding(Program side, Use field) {
        return side.ancestors(field.owner()).stream()
                        .filter(ancestor -> side.declares(ancestor, field.member()))
                        .count()
                > 1;
    }
}
