package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.worker.internal.protocol.FieldWrites;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** Makes the {@link FieldWrites} of some sides. */
final class FieldWritesBuilder {
    /** A volatile field may be assigned through a handle, and a transient one is no part of the data. */
    private static final int NEVER_BOUND = Opcodes.ACC_STATIC
            | Opcodes.ACC_FINAL
            | Opcodes.ACC_PUBLIC
            | Opcodes.ACC_VOLATILE
            | Opcodes.ACC_TRANSIENT
            | Opcodes.ACC_SYNTHETIC;

    private static final int MOST_CALLS_AWAY = 3;

    private final Set<String> candidates = new HashSet<>();
    private final Set<String> assigned = new HashSet<>();
    private final Set<String> initialised = new HashSet<>();
    private final Set<String> readByCommands = new HashSet<>();
    private final Set<String> mutators = new HashSet<>();

    private FieldWritesBuilder() {}

    static FieldWrites build(List<Codebase> sides) {
        FieldWritesBuilder builder = new FieldWritesBuilder();
        for (Codebase side : sides) {
            for (ClassInfo type : List.copyOf(side.program().included().values())) {
                builder.addFields(type);
                type.methods().values().forEach(method -> builder.addUses(method, side.program()));
                builder.addMutators(type, side.program());
            }
        }
        Set<String> unassigned = new HashSet<>(builder.candidates);
        unassigned.removeAll(builder.assigned);
        Set<String> defaulted = new HashSet<>(unassigned);
        unassigned.removeAll(builder.initialised);
        defaulted.retainAll(builder.initialised);
        defaulted.removeAll(builder.readByCommands);
        return new FieldWrites(unassigned, defaulted, builder.mutators);
    }

    private static String key(String owner, String name) {
        return FieldWrites.key(owner.replace('/', '.'), name);
    }

    private void addFields(ClassInfo type) {
        type.fields().forEach((field, access) -> {
            if ((access & NEVER_BOUND) == 0) {
                candidates.add(key(type.name(), field.substring(0, field.indexOf(':'))));
            }
        });
    }

    private void addUses(MethodInfo method, Program program) {
        boolean command = method.signature().endsWith(")V");
        boolean initialiser = method.signature().equals(MethodName.CONSTRUCTOR + "()V");
        for (Use use : method.uses()) {
            if (use.how() == Use.How.WRITE || (use.how() == Use.How.READ && command)) {
                String declarer = program.declarer(use.owner(), use.member());
                String field = key(declarer, use.name());
                if (use.how() == Use.How.READ) {
                    readByCommands.add(field);
                } else {
                    (initialiser && declarer.equals(method.owner()) ? initialised : assigned).add(field);
                }
            }
        }
    }

    private void addMutators(ClassInfo type, Program program) {
        Set<String> own = Set.copyOf(program.ancestors(type.name()));
        Set<String> found = new HashSet<>();
        for (int calls = 0; calls <= MOST_CALLS_AWAY && (calls == 0 || !found.isEmpty()); calls++) {
            for (MethodInfo method : type.methods().values()) {
                boolean writes = !method.is(Opcodes.ACC_STATIC)
                        && !method.signature().startsWith("<")
                        && method.uses().stream()
                                .filter(use -> own.contains(use.owner()))
                                .anyMatch(use ->
                                        use.how() == Use.How.WRITE || (use.isCall() && found.contains(use.member())));
                if (writes && found.add(method.signature()) && !method.is(Opcodes.ACC_PRIVATE)) {
                    mutators.add(key(type.name(), method.name()));
                }
            }
        }
    }
}
