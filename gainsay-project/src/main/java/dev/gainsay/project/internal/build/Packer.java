package dev.gainsay.project.internal.build;

import dev.gainsay.project.internal.tree.Tree;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Moves what a build made out of its scratch folder, as jars. Loose files in the user's project would be found by
 * their editor's search and their build's licence check.
 */
final class Packer {
    private final Job job;
    private final Path entry;
    private final Set<String> ownClasses = new HashSet<>();
    private final Map<Path, List<Path>> packedDependencies = new HashMap<>();
    private int jars;

    private Packer(Job job, Path entry) {
        this.job = job;
        this.entry = entry;
    }

    /** The modules again, with folders relative to the copy's top and stored jars relative to {@code entry}. */
    static List<BuiltModule> pack(List<BuiltModule> modules, Job job, Path entry) throws IOException {
        var packer = new Packer(job, entry);
        for (BuiltModule module : modules) {
            packer.ownClasses.addAll(classNames(contents(module.classes()).keySet().stream()));
        }
        List<BuiltModule> packed = new ArrayList<>();
        if (!packer.ownClasses.isEmpty()) {
            for (BuiltModule module : modules) {
                packed.add(packer.pack(module));
            }
        }
        return packed;
    }

    private BuiltModule pack(BuiltModule module) throws IOException {
        String name = module.folder().getFileName().toString();
        return new BuiltModule(
                job.copy().relativize(module.folder()),
                module.sources().stream()
                        .filter(root -> root.startsWith(job.copy()) && Files.isDirectory(root))
                        .map(job.copy()::relativize)
                        .toList(),
                jar(name, module.classes()),
                dependencies(module.dependencies()),
                jar(name + "-tests", module.testClasses()),
                dependencies(module.testDependencies()));
    }

    private List<Path> dependencies(List<Path> paths) throws IOException {
        List<Path> kept = new ArrayList<>();
        for (Path path : paths) {
            if (!packedDependencies.containsKey(path)) {
                packedDependencies.put(path, dependency(path));
            }
            kept.addAll(packedDependencies.getOrDefault(path, List.of()));
        }
        return kept;
    }

    /** A library stays where it is. A sibling module is left out, since its classes are there already. */
    private List<Path> dependency(Path path) throws IOException {
        boolean isFolder = Files.isDirectory(path);
        if (!isFolder && !(Files.exists(path) && path.toString().endsWith(".jar"))) {
            return List.of();
        }
        if (!path.startsWith(job.work())) {
            return List.of(path);
        }
        List<String> classes;
        if (isFolder) {
            classes = classNames(contents(List.of(path)).keySet().stream());
        } else {
            try (ZipFile jar = new ZipFile(path.toFile())) {
                classes = classNames(jar.stream().map(ZipEntry::getName));
            }
        }
        if (!classes.isEmpty() && ownClasses.containsAll(classes)) {
            return List.of();
        }
        String name = path.getFileName().toString();
        return isFolder
                ? jar(name, List.of(path))
                : List.of(Files.copy(path, place(name)).getFileName());
    }

    private List<Path> jar(String name, List<Path> folders) throws IOException {
        SortedMap<String, Path> contents = contents(folders);
        if (contents.isEmpty()) {
            return List.of();
        }
        Path file = place(name + ".jar");
        try (var jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            jar.setLevel(Deflater.BEST_SPEED);
            for (Map.Entry<String, Path> content : contents.entrySet()) {
                var zipped = new ZipEntry(content.getKey());
                zipped.setTime(0);
                jar.putNextEntry(zipped);
                if (!zipped.isDirectory()) {
                    Files.copy(content.getValue(), jar);
                }
            }
        }
        return List.of(file.getFileName());
    }

    private Path place(String name) {
        return entry.resolve(jars++ + "-" + name);
    }

    private static SortedMap<String, Path> contents(List<Path> folders) throws IOException {
        SortedMap<String, Path> contents = new TreeMap<>();
        for (Path folder : folders) {
            if (Files.isDirectory(folder)) {
                try (Stream<Path> files = Files.walk(folder)) {
                    files.skip(1)
                            .forEach(file -> contents.putIfAbsent(
                                    Tree.slashed(folder.relativize(file)) + (Files.isDirectory(file) ? "/" : ""),
                                    file));
                }
            }
        }
        return contents;
    }

    private static List<String> classNames(Stream<String> names) {
        return names.filter(name -> name.endsWith(".class") && !name.endsWith("module-info.class"))
                .toList();
    }
}
