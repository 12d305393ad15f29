package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassPath;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Tells the classes that a project keeps to itself: in a package named {@code internal}, or that its module does not export. */
final class InternalPackages {
    private final ClassPath files;
    private final Map<Path, Optional<Set<String>>> exported = new HashMap<>();

    InternalPackages(ClassPath files) {
        this.files = files;
    }

    /** The name is binary. */
    boolean contain(String type) {
        String home = type.substring(0, Math.max(0, type.lastIndexOf('.')));
        Path entry = files.files().get(type.replace('.', '/') + ".class");
        return List.of(home.split("\\.")).contains("internal")
                || (entry != null
                        && exported.computeIfAbsent(entry, InternalPackages::exportsOf)
                                .filter(packages -> !packages.contains(home))
                                .isPresent());
    }

    /** Empty for what is no module, and for an application's, which exports nothing and so says nothing. */
    private static Optional<Set<String>> exportsOf(Path entry) {
        try (ClassPath alone = new ClassPath(List.of(entry))) {
            byte[] descriptor = alone.read("module-info.class");
            if (descriptor == null) {
                return Optional.empty();
            }
            ClassNode node = new ClassNode();
            new ClassReader(descriptor).accept(node, 0);
            return Optional.of(Stream.ofNullable(node.module)
                            .flatMap(module -> Stream.ofNullable(module.exports))
                            .flatMap(List::stream)
                            .filter(export -> export.modules == null || export.modules.isEmpty())
                            .map(export -> export.packaze.replace('/', '.'))
                            .collect(Collectors.toSet()))
                    .filter(packages -> !packages.isEmpty());
        }
    }
}
