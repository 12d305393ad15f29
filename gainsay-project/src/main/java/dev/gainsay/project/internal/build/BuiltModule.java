package dev.gainsay.project.internal.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What building one module made. Build tools and the store write it alike: a line for each path, after its role and a
 * tab.
 */
public record BuiltModule(
        Path folder,
        List<Path> sources,
        List<Path> classes,
        List<Path> dependencies,
        List<Path> testClasses,
        List<Path> testDependencies) {
    private static final String MODULE = "module";
    private static final List<String> ROLES =
            List.of("sources", "classes", "dependency", "test-classes", "test-dependency");

    private List<List<Path>> byRole() {
        return List.of(sources, classes, dependencies, testClasses, testDependencies);
    }

    static List<BuiltModule> read(Path file) throws IOException {
        List<BuiltModule> modules = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            String[] fields = line.split("\t", 2);
            if (fields.length == 2 && fields[0].equals(MODULE)) {
                modules.add(new BuiltModule(
                        Path.of(fields[1]),
                        new ArrayList<>(),
                        new ArrayList<>(),
                        new ArrayList<>(),
                        new ArrayList<>(),
                        new ArrayList<>()));
            } else if (fields.length == 2 && ROLES.contains(fields[0]) && !modules.isEmpty()) {
                modules.get(modules.size() - 1)
                        .byRole()
                        .get(ROLES.indexOf(fields[0]))
                        .add(Path.of(fields[1]));
            } else {
                throw new IOException("a line is not understood");
            }
        }
        return modules;
    }

    static void write(List<BuiltModule> modules, Path file) throws IOException {
        List<String> lines = new ArrayList<>();
        for (BuiltModule module : modules) {
            lines.add(MODULE + "\t" + module.folder());
            for (int role = 0; role < ROLES.size(); role++) {
                for (Path path : module.byRole().get(role)) {
                    lines.add(ROLES.get(role) + "\t" + path);
                }
            }
        }
        Files.write(file, lines);
    }

    /** With its stored jars found in {@code entry}. */
    BuiltModule in(Path entry) {
        return new BuiltModule(
                folder,
                sources,
                in(entry, classes),
                in(entry, dependencies),
                in(entry, testClasses),
                in(entry, testDependencies));
    }

    private static List<Path> in(Path entry, List<Path> paths) {
        return paths.stream().map(entry::resolve).toList();
    }

    List<Path> classPath() {
        return byRole().stream().skip(1).flatMap(List::stream).toList();
    }
}
