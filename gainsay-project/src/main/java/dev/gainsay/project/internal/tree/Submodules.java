package dev.gainsay.project.internal.tree;

import dev.gainsay.internal.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the commits of a commit's submodules, although they may have been moved or removed since. */
final class Submodules {
    /** As {@code ls-tree} and {@code ls-files --stage} print one. */
    private static final Pattern LINK = Pattern.compile("(?s)160000 (?:commit )?(\\w+)(?: \\d)?\t(.*)");

    private static final Pattern PATH_SETTING = Pattern.compile("(?s)submodule\\.(.*)\\.path\n(.*)");

    private Submodules() {}

    /** By path. A submodule that the user has but has not checked out is left out, as it is empty for them. */
    static Map<String, Commit> of(Commit commit) {
        Repository repository = commit.repository();
        Map<String, Commit> found = new TreeMap<>();
        links(repository.git().entries("ls-tree", "-r", "-z", commit.id())).forEach((path, id) -> {
            Path checkout = repository.top().resolve(path);
            if (Files.exists(checkout.resolve(".git"))) {
                found.put(
                        path,
                        new Repository(checkout)
                                .find(id)
                                .or(() -> elsewhere(commit, path, id))
                                .orElseThrow(() -> new BadInput("The submodule " + path + " lacks the commit " + id
                                        + " that " + commit.shortId() + " uses: run `git fetch` in it.")));
            } else if (repository.isStored() || !present(repository).contains(path)) {
                elsewhere(commit, path, id).ifPresent(moved -> found.put(path, moved));
            }
        });
        return found;
    }

    private static Optional<Commit> elsewhere(Commit commit, String path, String id) {
        Repository repository = commit.repository();
        Stream<Repository> checkedOut = present(repository).stream()
                .map(repository.top()::resolve)
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .map(Repository::new);
        Stream<Repository> stored = name(commit, path).stream()
                .map(name -> repository.commonFolder().resolve("modules").resolve(name))
                .filter(folder -> Files.exists(folder.resolve("HEAD")))
                .map(folder -> new Repository(folder, true));
        return Stream.concat(checkedOut, stored)
                .flatMap(each -> each.find(id).stream())
                .findFirst();
    }

    private static Set<String> present(Repository repository) {
        return links(repository.git().entries("ls-files", "-z", "--stage")).keySet();
    }

    /** Git keeps a submodule's objects under this name. */
    private static Optional<String> name(Commit commit, String path) {
        return commit
                .repository()
                .git()
                .query("config", "-z", "--list", "--blob", commit.id() + ":.gitmodules")
                .stream()
                .flatMap(settings -> Stream.of(settings.split("\0")))
                .map(PATH_SETTING::matcher)
                .filter(setting -> setting.matches() && setting.group(2).equals(path))
                .map(setting -> setting.group(1))
                .filter(name -> !name.contains("..") && Path.of(name).getRoot() == null)
                .findFirst();
    }

    private static Map<String, String> links(List<String> entries) {
        Map<String, String> ids = new TreeMap<>();
        entries.stream()
                .map(LINK::matcher)
                .filter(Matcher::matches)
                .forEach(link -> ids.put(link.group(2), link.group(1)));
        return ids;
    }
}
