package dev.gainsay.project.internal;

import dev.gainsay.project.internal.build.BuiltModule;
import dev.gainsay.project.internal.tree.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A module of a side that was built from sources, with all that its tests need.
 *
 * @param files the whole project's
 * @param shownAt what to put before a path among those to show it to the user
 * @param built its folders are relative to the top of those
 * @param siblings the classes of the project's other modules
 * @param isSubject whether the user asked about this module
 */
public record TestedModule(Tree files, Path shownAt, BuiltModule built, List<Path> siblings, boolean isSubject) {
    static List<TestedModule> of(SideSource.Sources sources, List<BuiltModule> modules) {
        List<BuiltModule> subject = sources.subject(modules);
        return modules.stream()
                .map(module -> new TestedModule(
                        sources.request().tree(),
                        sources.shownAt(),
                        module,
                        modules.stream()
                                .filter(other -> !other.equals(module))
                                .flatMap(other -> other.classes().stream())
                                .toList(),
                        subject.contains(module)))
                .toList();
    }

    /** What its tests run with, beside themselves and its own classes. */
    public List<Path> dependencies() {
        return Stream.concat(built.dependencies().stream(), built.testDependencies().stream())
                .distinct()
                .toList();
    }
}
