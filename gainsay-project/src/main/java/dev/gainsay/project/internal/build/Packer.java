package dev.gainsay.project.internal.build;

import dev.gainsay.project.internal.tree.Tree;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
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
    /** The main or the test classes of a module: where the build left them, and the stored jar, if they are not empty. */
    private record Output(Path module, List<Path> made, Set<String> classes, List<Path> stored) {}

    private final Job job;
    private final Path entry;
    private final List<Output> outputs = new ArrayList<>();
    private final Map<Path, List<Path>> packedDependencies = new HashMap<>();
    private int jars;

    private Packer(Job job, Path entry) {
        this.job = job;
        this.entry = entry;
    }

    /** The modules again, with folders relative to the copy's top and stored jars relative to {@code entry}. */
    static List<BuiltModule> pack(List<BuiltModule> modules, Job job, Path entry) throws IOException {
        return new Packer(job, entry).pack(modules);
    }

    private List<BuiltModule> pack(List<BuiltModule> modules) throws IOException {
        List<BuiltModule> packed = new ArrayList<>();
        for (BuiltModule module : modules) {
            BuiltModule stored = BuiltModule.at(job.copy().relativize(module.folder()));
            stored.classes().addAll(output(module, module.classes(), ""));
            packed.add(stored);
        }
        if (outputs.stream().allMatch(output -> output.classes().isEmpty())) {
            return List.of();
        }
        for (int i = 0; i < modules.size(); i++) {
            packed.get(i)
                    .testClasses()
                    .addAll(output(modules.get(i), modules.get(i).testClasses(), "-tests"));
        }
        for (int i = 0; i < modules.size(); i++) {
            BuiltModule module = modules.get(i);
            BuiltModule stored = packed.get(i);
            module.sources().stream()
                    .filter(root -> root.startsWith(job.copy()) && Files.isDirectory(root))
                    .forEach(root -> stored.sources().add(job.copy().relativize(root)));
            stored.dependencies().addAll(dependencies(module.dependencies()));
            stored.testDependencies().addAll(dependencies(module.testDependencies()));
            module.inputs().stream()
                    .filter(input -> !input.startsWith(job.work()))
                    .forEach(stored.inputs()::add);
            stored.jvmOptions().addAll(module.jvmOptions());
            stored.testChoice().addAll(module.testChoice());
        }
        return packed;
    }

    private List<Path> output(BuiltModule module, List<Path> made, String suffix) throws IOException {
        SortedMap<String, Path> contents =
                contents(made.stream().filter(Files::isDirectory).toList());
        for (Path jar : made.stream().filter(Files::isRegularFile).toList()) {
            addShipped(jar, module.dependencies(), contents);
        }
        List<Path> stored = jar(module.folder().getFileName() + suffix, contents);
        outputs.add(new Output(module.folder(), made, classNames(contents.keySet()), stored));
        return stored;
    }

    /** Adds what a module's jar holds besides its folders, but not the libraries that are bundled in it. */
    private void addShipped(Path jar, List<Path> libraries, Map<String, Path> contents) throws IOException {
        Set<String> names = names(jar);
        names.removeAll(contents.keySet());
        if (!classNames(names).isEmpty()) {
            for (Path library : libraries) {
                names.removeAll(names(library).stream()
                        .filter(name -> !name.equals(JarFile.MANIFEST_NAME))
                        .collect(Collectors.toSet()));
            }
        }
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (String name : names) {
                Path file = Files.createTempFile(job.work(), "shipped", null);
                Files.copy(zip.getInputStream(zip.getEntry(name)), file, StandardCopyOption.REPLACE_EXISTING);
                contents.put(name, file);
            }
        }
    }

    private List<Path> dependencies(List<Path> paths) throws IOException {
        Set<Path> kept = new LinkedHashSet<>();
        for (Path path : paths) {
            if (!packedDependencies.containsKey(path)) {
                packedDependencies.put(path, dependency(path));
            }
            kept.addAll(packedDependencies.getOrDefault(path, List.of()));
        }
        return List.copyOf(kept);
    }

    /** A library stays where it is. Another module of the build is its stored jar. */
    private List<Path> dependency(Path path) throws IOException {
        if (!isCode(path)) {
            return List.of();
        }
        if (!path.startsWith(job.work())) {
            return List.of(path);
        }
        Set<String> classes = classNames(names(path));
        Optional<Output> sibling = outputs.stream()
                .filter(output -> output.made().contains(path))
                .findFirst()
                .or(() -> outputs.stream()
                        .filter(output -> path.startsWith(output.module())
                                && !classes.isEmpty()
                                && output.classes().equals(classes))
                        .max(Comparator.comparingInt(output -> output.module().getNameCount())));
        if (sibling.isPresent()) {
            return sibling.get().stored();
        }
        String name = path.getFileName().toString();
        return Files.isDirectory(path)
                ? jar(name, contents(List.of(path)))
                : List.of(Files.copy(path, place(name)).getFileName());
    }

    private List<Path> jar(String name, SortedMap<String, Path> contents) throws IOException {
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

    private static boolean isCode(Path path) {
        return Files.isDirectory(path) || (Files.exists(path) && path.toString().endsWith(".jar"));
    }

    private static Set<String> names(Path path) throws IOException {
        return new HashSet<>(isCode(path) ? JarIndex.of(path).keySet() : Set.of());
    }

    private static SortedMap<String, Path> contents(List<Path> folders) throws IOException {
        SortedMap<String, Path> contents = new TreeMap<>();
        for (Path folder : folders) {
            try (Stream<Path> files = Files.walk(folder)) {
                files.skip(1)
                        .forEach(file -> contents.putIfAbsent(
                                Tree.slashed(folder.relativize(file)) + (Files.isDirectory(file) ? "/" : ""), file));
            }
        }
        return contents;
    }

    private static Set<String> classNames(Set<String> names) {
        return names.stream()
                .filter(name -> name.endsWith(".class") && !name.endsWith("module-info.class"))
                .collect(Collectors.toSet());
    }
}
