package dev.gainsay.project.internal.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What building one module made. Build tools and the store write it alike: a line for each value, after its role and a
 * tab.
 *
 * @param dependencies the rest of its class path in order, with the classes of the modules that it uses
 * @param inputs what else the build read that can be replaced, such as a snapshot of a parent POM or of a plugin
 * @param jvmOptions lines of the options that the project runs its code with
 * @param testChoice the settings by which the build chooses the tests to run, each as its kind, a tab and its value
 */
public record BuiltModule(
        Path folder,
        List<Path> sources,
        List<Path> classes,
        List<Path> dependencies,
        List<Path> testClasses,
        List<Path> testDependencies,
        List<Path> inputs,
        List<String> jvmOptions,
        List<String> testChoice) {
    private static final String MODULE = "module";
    private static final String JVM_OPTIONS = "jvm-options";
    private static final String TEST_CHOICE = "test-choice";
    private static final List<String> ROLES =
            List.of("sources", "classes", "dependency", "test-classes", "test-dependency", "input");

    /** A module whose lists are yet to be filled. */
    static BuiltModule at(Path folder) {
        return new BuiltModule(
                folder,
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
    }

    private List<List<Path>> byRole() {
        return List.of(sources, classes, dependencies, testClasses, testDependencies, inputs);
    }

    static List<BuiltModule> parse(List<String> lines) throws IOException {
        List<BuiltModule> modules = new ArrayList<>();
        for (String line : lines) {
            String[] fields = line.split("\t", 2);
            if (fields.length == 2 && fields[0].equals(MODULE)) {
                modules.add(at(Path.of(fields[1])));
            } else if (fields.length < 2
                    || modules.isEmpty()
                    || !modules.get(modules.size() - 1).add(fields[0], fields[1])) {
                throw new IOException("a line is not understood");
            }
        }
        return modules;
    }

    private boolean add(String role, String value) {
        if (role.equals(TEST_CHOICE)) {
            return testChoice.add(value);
        }
        return role.equals(JVM_OPTIONS)
                ? jvmOptions.add(value)
                : ROLES.contains(role) && byRole().get(ROLES.indexOf(role)).add(Path.of(value));
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(MODULE + "\t" + folder));
        for (int role = 0; role < ROLES.size(); role++) {
            for (Path path : byRole().get(role)) {
                lines.add(ROLES.get(role) + "\t" + path);
            }
        }
        jvmOptions.forEach(options -> lines.add(JVM_OPTIONS + "\t" + options));
        testChoice.forEach(setting -> lines.add(TEST_CHOICE + "\t" + setting));
        return lines;
    }

    /** With its stored jars found in {@code entry}. */
    BuiltModule in(Path entry) {
        return new BuiltModule(
                folder,
                sources,
                in(entry, classes),
                in(entry, dependencies),
                in(entry, testClasses),
                in(entry, testDependencies),
                inputs,
                jvmOptions,
                testChoice);
    }

    private static List<Path> in(Path entry, List<Path> paths) {
        return paths.stream().map(entry::resolve).toList();
    }

    public BuiltModule withoutTests() {
        return new BuiltModule(
                folder, sources, classes, dependencies, List.of(), List.of(), inputs, jvmOptions, List.of());
    }

    /** What it runs with when it is shipped. */
    public List<Path> classPath() {
        return Stream.concat(classes.stream(), dependencies.stream()).toList();
    }

    /** Every file that it was made from or into, but its sources. */
    List<Path> files() {
        return byRole().stream().skip(1).flatMap(List::stream).toList();
    }
}
