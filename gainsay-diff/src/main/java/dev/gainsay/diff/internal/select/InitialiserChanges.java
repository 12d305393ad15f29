package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.Initialiser;
import dev.gainsay.bytecode.internal.program.Initialiser.Crossing;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.bytecode.internal.program.Use.How;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** Finds what differs in static initialisers beside the instructions of their parts: order, jumps and handlers. */
final class InitialiserChanges {
    private static final int MOST_CALLED = 300;
    private static final String PROPERTIES = "the system's properties";
    private static final Pattern MUTATOR = Pattern.compile(
            "add.*|put.*|remove.*|clear|set.*|offer.*|push|poll.*|merge|compute.*|replace.*|append|.*(AndGet|getAnd).*");
    private static final Pattern IMMUTABLE = Pattern.compile(".*:(.|Ljava/(lang/(?!StringBu|Thread)|math/|time/).*)");

    /** The nodes of the static fields that a part uses, with all that it calls. It may change an object that it only reads. */
    private record Footprint(Set<String> used, Set<String> changed) {
        boolean conflicts(Footprint other) {
            return !Collections.disjoint(changed, other.used) || !Collections.disjoint(used, other.changed);
        }
    }

    final List<Change> changes = new ArrayList<>();

    private final Codebase old;
    private final Codebase next;
    private final Map<String, Footprint> footprints = new HashMap<>();

    InitialiserChanges(Codebase old, Codebase next) {
        this.old = old;
        this.next = next;
        for (ClassInfo after : next.program().included().values()) {
            ClassInfo before = old.program().included().get(after.name());
            if (before != null
                    && !after.is(Opcodes.ACC_SYNTHETIC)
                    && before.initialiser().fingerprint() != after.initialiser().fingerprint()) {
                compare(before, after);
            }
        }
    }

    private void compare(ClassInfo before, ClassInfo after) {
        List<String> oldOrder = shared(before.initialiser(), after.initialiser());
        List<String> newOrder = shared(after.initialiser(), before.initialiser());
        for (String part : newOrder) {
            MethodInfo was = Objects.requireNonNull(before.methods().get(part));
            MethodInfo is = Objects.requireNonNull(after.methods().get(part));
            List<Crossing> oldCrossings = surroundings(before, part).crossings();
            List<Crossing> newCrossings = surroundings(after, part).crossings();
            // Within a part that was edited, the places of its crossings move by themselves.
            boolean crossedAlike = was.fingerprint() == is.fingerprint()
                    ? oldCrossings.equals(newCrossings)
                    : names(oldCrossings).equals(names(newCrossings));
            if (!crossedAlike) {
                changes.add(
                        new Change(is.key(), was, is, after.source(), Change.Resource.of(oldCrossings, newCrossings)));
            }
            if (!oldOrder.equals(newOrder)) {
                List<String> oldRivals = rivalsBefore(after, part, oldOrder);
                List<String> newRivals = rivalsBefore(after, part, newOrder);
                if (!oldRivals.equals(newRivals)) {
                    changes.add(
                            new Change(is.key(), was, is, after.source(), Change.Resource.of(oldRivals, newRivals)));
                }
            }
        }
    }

    private static List<String> shared(Initialiser one, Initialiser other) {
        return one.parts().keySet().stream().filter(other.parts()::containsKey).toList();
    }

    private static Initialiser.Part surroundings(ClassInfo type, String part) {
        return Objects.requireNonNull(type.initialiser().parts().get(part));
    }

    private static List<String> names(List<Crossing> crossings) {
        return crossings.stream().map(Crossing::name).toList();
    }

    /** The parts before one that change what it uses, or use what it changes. */
    private List<String> rivalsBefore(ClassInfo type, String part, List<String> order) {
        Footprint own = footprint(type.name() + '.' + part);
        return order.subList(0, order.indexOf(part)).stream()
                .filter(other -> own.conflicts(footprint(type.name() + '.' + other)))
                .sorted()
                .toList();
    }

    /**
     * The nodes of the static fields that may turn out otherwise when a part does: those that it fills on its way, in any
     * class, and those of the parts that it can jump over.
     */
    Set<String> fieldsAtStake(MethodInfo part) {
        Set<String> fields = new LinkedHashSet<>(footprint(part.key()).changed());
        Stream.of(old, next)
                .flatMap(side -> Stream.ofNullable(side.program().included().get(part.owner())))
                .flatMap(type -> Stream.ofNullable(type.initialiser().parts().get(part.signature())))
                .flatMap(surroundings -> surroundings.tied().stream())
                .forEach(tied ->
                        fields.addAll(footprint(part.owner() + '.' + tied).changed()));
        return fields;
    }

    private Footprint footprint(String part) {
        return footprints.computeIfAbsent(part, any -> {
            Footprint footprint = new Footprint(new LinkedHashSet<>(), new LinkedHashSet<>());
            for (Codebase side : List.of(old, next)) {
                List<MethodInfo> called = side.calledFrom(part, MOST_CALLED);
                boolean mutates = called.stream().anyMatch(InitialiserChanges::mutates);
                called.forEach(method -> method.uses().forEach(use -> add(side, use, mutates, footprint)));
            }
            return footprint;
        });
    }

    private static void add(Codebase side, Use use, boolean mutates, Footprint footprint) {
        boolean ofProperties =
                use.owner().equals("java/lang/System") && use.name().contains("Propert");
        String field =
                ofProperties ? PROPERTIES : use.isOfStaticField() ? DependencyGraph.staticField(side, use) : null;
        if (field == null) {
            return;
        }
        footprint.used().add(field);
        boolean changes = ofProperties
                ? !use.name().startsWith("get")
                : use.how() == How.WRITE_STATIC || use.member().contains(":[") || (mutates && isMutable(side, use));
        if (changes) {
            footprint.changed().add(field);
        }
    }

    private static boolean isMutable(Codebase side, Use field) {
        boolean ofEnum = side.program().is(field.owner(), Opcodes.ACC_ENUM)
                && field.member().endsWith(":L" + field.owner() + ';');
        return !ofEnum && !IMMUTABLE.matcher(field.member()).matches();
    }

    private static boolean mutates(MethodInfo method) {
        return method.uses().stream()
                .anyMatch(use -> use.how() == How.WRITE
                        ? !method.name().equals(MethodName.CONSTRUCTOR)
                        : use.isCall() && MUTATOR.matcher(use.name()).matches());
    }
}
