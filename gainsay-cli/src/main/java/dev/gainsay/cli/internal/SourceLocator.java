package dev.gainsay.cli.internal;

import dev.gainsay.project.internal.Side;
import dev.gainsay.project.internal.build.JarIndex;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives a source file, which is known by its package's folders, the path that it has or had in the project. */
record SourceLocator(List<Side> sides, Path project, Set<String> compiled) implements UnaryOperator<String> {
    static SourceLocator of(List<Side> sides, Path project) throws IOException {
        Set<String> compiled = new HashSet<>();
        for (Side side : sides) {
            for (Path jar : side.sourceRoots().isEmpty() ? List.<Path>of() : side.subject()) {
                compiled.addAll(JarIndex.of(jar).keySet());
            }
        }
        return new SourceLocator(sides, project, compiled);
    }

    @Override
    public String apply(String file) {
        List<String> paths = sides.stream()
                .flatMap(side -> side.sourceRoots().stream())
                .map(root -> root.isEmpty() ? file : root + "/" + file)
                .toList();
        // A file that was deleted most likely lay where most of its folders are left. A library's file lay nowhere.
        return paths.stream()
                .min(Comparator.comparingInt(this::missingNames))
                .filter(path -> missingNames(path) == 0 || compiled.contains(file.replaceFirst("\\.\\w+$", ".class")))
                .orElse(file);
    }

    private int missingNames(String path) {
        int missing = 0;
        for (File each = new File(path);
                each != null && !each.exists() && !new File(project.toFile(), each.getPath()).exists();
                each = each.getParentFile()) {
            missing++;
        }
        return missing;
    }
}
