package dev.gainsay.diff.internal.pairing;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.internal.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/** Writes the classes of the new side that old names change, into a folder that goes first on its class path. */
final class OverlayWriter {
    private final Codebase side;
    private final Path folder;

    /** Whether the class that is being read has had a name changed. */
    private boolean touched;

    OverlayWriter(Codebase side, Path folder) throws IOException {
        this.side = side;
        this.folder = Files.createDirectories(folder);
    }

    /** {@code oldNames} goes by internal names. */
    Path renameClasses(Map<String, String> oldNames) throws IOException {
        Remapper names = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
                return changed(name, oldNames.get(name));
            }
        };
        for (String name : side.subject()) {
            ClassNode type = read(name, names);
            if (oldNames.containsKey(name) && side.program().included().containsKey(Nests.top(name))) {
                type.sourceFile = Nests.WHOLE_PATH + side.source(Nests.top(name));
            }
            writeIfTouched(type);
        }
        List<String> hidden =
                oldNames.keySet().stream().map(name -> name + ".class").toList();
        Files.write(place(ClassPath.HIDDEN), hidden);
        return folder;
    }

    /** {@code oldNames} goes by a member's declarer, a dot and its key. */
    Path renameMembers(Map<String, String> oldNames, List<Bridge> bridges) throws IOException {
        Map<String, List<Bridge>> byOwner =
                bridges.stream().collect(Collectors.groupingBy(each -> each.oldOwner().name));
        Set<String> classes = new LinkedHashSet<>(oldNames.isEmpty() ? Set.of() : side.subject());
        classes.addAll(byOwner.keySet());
        Remapper names = new MemberNames(oldNames);
        for (String name : classes) {
            List<Bridge> own = byOwner.getOrDefault(name, List.of());
            ClassNode type = side.subject().contains(name) ? read(name, names) : holder(own.get(0));
            own.forEach(bridge -> type.methods.add(bridge.method()));
            touched |= !own.isEmpty();
            writeIfTouched(type);
        }
        return folder;
    }

    private ClassNode holder(Bridge bridge) {
        ClassNode gone = bridge.oldOwner();
        ClassNode holder = new ClassNode();
        holder.visit(bridge.newOwner().version, gone.access, gone.name, gone.signature, gone.superName, null);
        holder.sourceFile = Nests.WHOLE_PATH + side.source(bridge.newOwner().name);
        holder.visibleAnnotations = gone.visibleAnnotations;
        return holder;
    }

    private ClassNode read(String name, Remapper names) {
        ClassNode type = new ClassNode();
        touched = false;
        new ClassReader(Objects.requireNonNull(side.files().read(name + ".class")))
                .accept(new ClassRemapper(type, names), 0);
        return type;
    }

    private String changed(String name, @Nullable String old) {
        touched |= old != null;
        return Objects.requireNonNullElse(old, name);
    }

    private void writeIfTouched(ClassNode type) throws IOException {
        if (touched) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Files.write(place(type.name + ".class"), writer.toByteArray());
        }
    }

    private Path place(String file) throws IOException {
        Path place = folder.resolve(file).normalize();
        if (!place.startsWith(folder.normalize())) {
            throw new BadInput(file + " is no name for a class file: build or fetch it again.");
        }
        Files.createDirectories(Objects.requireNonNull(place.getParent()));
        return place;
    }

    private final class MemberNames extends Remapper {
        private final Map<String, String> oldNames;
        private final Set<String> renamed;

        MemberNames(Map<String, String> oldNames) {
            super(Opcodes.ASM9);
            this.oldNames = oldNames;
            renamed = oldNames.keySet().stream()
                    .map(key -> key.replaceFirst("[^.]*\\.([^(:]*).*", "$1"))
                    .collect(Collectors.toSet());
        }

        @Override
        public String mapMethodName(String owner, String name, String descriptor) {
            if (!renamed.contains(name) || owner.startsWith("[")) {
                return name;
            }
            return changed(
                    name,
                    side.program().ancestors(owner).stream()
                            .flatMap(ancestor -> Stream.ofNullable(oldNames.get(ancestor + '.' + name + descriptor)))
                            .findFirst()
                            .orElse(null));
        }

        /** A lambda is made under the name of the method that it implements. */
        @Override
        public String mapInvokeDynamicMethodName(
                String name, String descriptor, Handle bootstrap, Object... arguments) {
            return bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                    ? mapMethodName(Type.getReturnType(descriptor).getInternalName(), name, arguments[0].toString())
                    : name;
        }

        @Override
        public String mapFieldName(String owner, String name, String descriptor) {
            return changed(name, oldNames.get(owner + '.' + name + ':' + descriptor));
        }

        /** Reflection finds a component's accessor by its name. */
        @Override
        public String mapRecordComponentName(String owner, String name, String descriptor) {
            return mapMethodName(owner, name, "()" + descriptor);
        }
    }
}
