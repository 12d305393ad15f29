package dev.gainsay.project.internal.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Which tool builds a tree, and from which folder.
 *
 * @param folder from the tree's top: empty, or ending in a slash
 */
public record BuildRoot(Tool tool, String folder) {
    /** The tools that can build a side. */
    public enum Tool {
        MAVEN,
        GRADLE,
        JAVAC
    }

    private static final List<String> GRADLE_SETTINGS = List.of("settings.gradle", "settings.gradle.kts");
    private static final List<String> BUILD_FILES =
            List.of("pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts");

    /** From model 4.1.0 on, a parent that lists no subprojects has each folder with a POM for one. */
    private static final Pattern FINDS_SUBPROJECTS =
            Pattern.compile("(?s)\\A(?=.*(<modelVersion>\\s*|/POM/)4\\.[1-9])(?=.*<packaging>\\s*pom\\s*<)");

    private static final Pattern LISTS_SUBPROJECTS = Pattern.compile("<(modules|subprojects)\\b");

    public static boolean isBuildFile(String file) {
        return BUILD_FILES.contains(file.substring(file.lastIndexOf('/') + 1));
    }

    public static boolean isIn(Path folder) {
        return BUILD_FILES.stream().anyMatch(name -> Files.exists(folder.resolve(name)));
    }

    /**
     * The whole build that {@code from} is a part of; else the only one below it; else the tree's loose sources.
     *
     * @param from empty, or a folder that ends in a slash
     */
    static BuildRoot find(Tree tree, String from, String side) throws IOException {
        Set<String> files = new HashSet<>(tree.files());
        Optional<String> nearest = upwardsFrom(from).stream()
                .filter(folder -> has(files, folder, BUILD_FILES))
                .findFirst()
                .or(() -> onlyBuildBelow(files, from, side));
        if (nearest.isEmpty()) {
            return new BuildRoot(Tool.JAVAC, "");
        }
        String root = nearest.get();
        if (!files.contains(root + "pom.xml")) {
            return new BuildRoot(
                    Tool.GRADLE,
                    upwardsFrom(root).stream()
                            .filter(folder -> has(files, folder, GRADLE_SETTINGS))
                            .findFirst()
                            .orElse(root));
        }
        for (String above : upwardsFrom(root)) {
            if (!above.equals(root) && files.contains(above + "pom.xml") && lists(tree, above, root)) {
                root = above;
            }
        }
        return new BuildRoot(Tool.MAVEN, root);
    }

    private static boolean lists(Tree tree, String parent, String module) throws IOException {
        String name = module.substring(parent.length(), module.length() - 1);
        String pom = new String(tree.read(parent + "pom.xml"), UTF_8).replaceAll("(?s)<!--.*?-->", "");
        if (FINDS_SUBPROJECTS.matcher(pom).find()
                && !LISTS_SUBPROJECTS.matcher(pom).find()) {
            return !name.contains("/");
        }
        return Pattern.compile("<(module|subproject)>\\s*(\\./)?" + Pattern.quote(name) + "(/|/pom\\.xml)?\\s*<")
                .matcher(pom)
                .find();
    }

    private static Optional<String> onlyBuildBelow(Set<String> files, String from, String side) {
        List<String> outermost = files.stream()
                .filter(file -> file.startsWith(from) && isBuildFile(file) && !file.contains("src/"))
                .map(file -> file.substring(0, file.lastIndexOf('/') + 1))
                .filter(folder ->
                        upwardsFrom(folder).stream().skip(1).noneMatch(above -> has(files, above, BUILD_FILES)))
                .distinct()
                .sorted()
                .toList();
        if (outermost.size() > 1) {
            throw new BadInput("There are " + outermost.size() + " separate builds in " + side + ", such as "
                    + outermost.get(0) + " and " + outermost.get(1) + ": run Gainsay in the folder of one.");
        }
        return outermost.stream().findFirst();
    }

    private static boolean has(Set<String> files, String folder, List<String> names) {
        return names.stream().anyMatch(name -> files.contains(folder + name));
    }

    private static List<String> upwardsFrom(String folder) {
        List<String> folders = new ArrayList<>();
        for (int end = folder.length(); end > 0; end = folder.lastIndexOf('/', end - 2) + 1) {
            folders.add(folder.substring(0, end));
        }
        folders.add("");
        return folders;
    }
}
