package dev.gainsay.project.internal;

import dev.gainsay.project.internal.build.Builds;
import dev.gainsay.project.internal.build.BuiltModule;
import dev.gainsay.project.internal.tree.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where a side comes from, once its name is understood and before anything slow is done. */
sealed interface SideSource {
    record Ready(Side side) implements SideSource {}

    record Published(String coordinate) implements SideSource {}

    /**
     * Files to build.
     *
     * @param part the folder of the tree whose modules are the subject
     * @param shownAt what to put before a path in the tree to show it to the user
     */
    record Sources(Builds.Request request, Path part, Path shownAt) implements SideSource {
        List<BuiltModule> subject(List<BuiltModule> built) {
            List<BuiltModule> named = built.stream()
                    .filter(module ->
                            part.toString().isEmpty() || module.folder().startsWith(part))
                    .toList();
            return named.isEmpty() ? built : named;
        }

        /** Some of the subject's modules as a side. Fixtures may lie in any module, and use any other. */
        Side side(List<BuiltModule> modules, List<BuiltModule> subject) {
            List<Path> classes = all(modules, BuiltModule::classes).toList();
            List<Path> all = ModuleGroups.classPath(subject);
            List<Path> tests = Stream.concat(
                            all(subject, BuiltModule::testClasses), all(subject, BuiltModule::testDependencies))
                    .distinct()
                    .filter(path -> !all.contains(path))
                    .toList();
            return new Side(
                    request.name(),
                    classes,
                    Stream.concat(
                                    ModuleGroups.classPath(modules).stream(),
                                    tests.isEmpty() ? Stream.of() : all.stream())
                            .distinct()
                            .filter(path -> !classes.contains(path))
                            .toList(),
                    tests,
                    all(modules, BuiltModule::sources)
                            .map(root -> Tree.slashed(shownAt.resolve(root).normalize()))
                            .toList(),
                    all(modules, BuiltModule::jvmOptions).distinct().toList());
        }

        private static <T> Stream<T> all(List<BuiltModule> modules, Function<BuiltModule, List<T>> values) {
            return modules.stream().map(values).flatMap(List::stream);
        }
    }
}
