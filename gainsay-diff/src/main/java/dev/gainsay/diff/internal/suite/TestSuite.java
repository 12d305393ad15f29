package dev.gainsay.diff.internal.suite;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.internal.store.Disk;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The tests of one module.
 *
 * @param files writes the project's files into a folder that is missing
 * @param folder the module's among those, in which its tests expect to run
 * @param classes the jars or folders of the module's own code
 * @param tests those of its tests
 * @param siblings the entries of {@code dependencies} that are other modules of the project
 * @param dependencies the rest of its class path, with a JUnit Platform launcher and engines
 * @param choice the settings for a {@link TestChoice}
 */
public record TestSuite(
        Disk.Content files,
        Path folder,
        List<Path> classes,
        List<Path> tests,
        List<Path> siblings,
        List<Path> dependencies,
        Environment environment,
        List<String> choice) {
    /** By Failsafe's convention, these need what the build starts for them. */
    private static final Pattern INTEGRATION = Pattern.compile("(.*\\.)?IT[A-Z][a-z]\\w*|.*IT(Case)?");

    /** Tests that come without their project. They find their resources where Maven's layout has the sources of those too. */
    public static TestSuite withoutProject(
            List<Path> classes, Path tests, List<Path> dependencies, Environment environment) {
        Disk.Content resources = folder -> PrivateCopy.unpack(
                List.of(tests), folder.resolve("src/test/resources"), name -> !Program.isClass(name));
        return new TestSuite(
                resources, Path.of(""), classes, List.of(tests), List.of(), dependencies, environment, List.of());
    }

    /** Whether a class of this binary name can be run without the build. */
    public static boolean isRun(String name) {
        return !INTEGRATION.matcher(name).matches();
    }

    /** The binary names of the classes that may hold tests. Nested ones are found through those around them. */
    public List<String> classNames() {
        try (ClassPath files = new ClassPath(tests)) {
            return files.files().keySet().stream()
                    .filter(file -> Program.isClass(file) && !file.contains("$"))
                    .map(file -> Program.className(file).replace('/', '.'))
                    .filter(TestSuite::isRun)
                    .sorted()
                    .toList();
        }
    }
}
