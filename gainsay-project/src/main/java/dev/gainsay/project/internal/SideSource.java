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
     * @param part the folder of the tree whose modules are the subject; the others are its dependencies
     * @param shownAt what to put before a path in the tree to show it to the user
     */
    record Sources(Builds.Request request, Path part, Path shownAt) implements SideSource {
        Side side(List<BuiltModule> modules) {
            List<BuiltModule> named = modules.stream().filter(this::isInPart).toList();
            List<BuiltModule> own = named.isEmpty() ? modules : named;
            List<BuiltModule> others =
                    modules.stream().filter(module -> !own.contains(module)).toList();
            List<Path> dependencies = Stream.concat(
                            all(others, BuiltModule::classes), all(own, BuiltModule::dependencies))
                    .distinct()
                    .toList();
            return new Side(
                    request.name(),
                    all(own, BuiltModule::classes).toList(),
                    dependencies,
                    Stream.concat(all(own, BuiltModule::testClasses), all(own, BuiltModule::testDependencies))
                            .distinct()
                            .filter(path -> !dependencies.contains(path))
                            .toList(),
                    all(own, BuiltModule::sources)
                            .map(root -> Tree.slashed(shownAt.resolve(root).normalize()))
                            .toList());
        }

        private boolean isInPart(BuiltModule module) {
            return part.toString().isEmpty() || module.folder().startsWith(part);
        }

        private static Stream<Path> all(List<BuiltModule> modules, Function<BuiltModule, List<Path>> paths) {
            return modules.stream().map(paths).flatMap(List::stream);
        }
    }
}
