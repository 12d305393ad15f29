package dev.gainsay.project.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.build.BuildRoot;
import dev.gainsay.project.internal.build.Builds;
import dev.gainsay.project.internal.tree.Commit;
import dev.gainsay.project.internal.tree.Folder;
import dev.gainsay.project.internal.tree.Repository;
import dev.gainsay.project.internal.tree.Tree;
import dev.gainsay.project.internal.tree.WorkingTree;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Understands the names that the user gave for the two sides. */
final class Origins {
    private static final Pattern COORDINATE = Pattern.compile("[\\w.-]+:[\\w.-]+(:[\\w.-]+){0,2}:[\\w.+-]+");
    private static final Pattern HALF_A_COORDINATE = Pattern.compile("[\\w.-]+:[\\w.-]+:?");
    private static final Pattern RANGE = Pattern.compile("(.*?)(\\.\\.\\.?)(.*)");
    private static final Pattern ONLY_A_PATH = Pattern.compile("\\.{0,2}/.*|.*/\\..*|\\.\\.?|.*/|.*\\.[jw]ar");
    private static final Path TOP = Path.of("");
    private static final String OLD = "old";
    private static final String NEW = "new";
    private static final String HEAD = "HEAD";

    private final Path here;
    private boolean askedGit;
    private Optional<Repository> repository = Optional.empty();

    Origins(Path workingDirectory) {
        this.here = workingDirectory.toAbsolutePath();
    }

    /** Where {@code .gainsay} goes. */
    Path project() {
        return repository().map(Repository::top).orElse(here);
    }

    /** The old side, then the new. */
    List<SideSource> of(String old, @Nullable String next) throws IOException {
        if (old.isBlank() || (next != null && next.isBlank())) {
            throw new BadInput(
                    "A side's name is empty: name a jar, a folder, group:artifact:version or a git revision.");
        }
        Matcher range = RANGE.matcher(old);
        if (isRevision(old) && range.matches()) {
            if (next != null) {
                throw new BadInput(old + " names both sides already: leave out " + next + ".");
            }
            return range(orHead(range.group(1)), range.group(2).length() == 3, orHead(range.group(3)));
        }
        if (next != null && isRevision(old) && isRevision(next)) {
            return range(old, false, next);
        }
        SideSource first = isRevision(old) ? base(old, repositoryFor(old).base(old, HEAD)) : outsideGit(OLD, old);
        if (next == null) {
            return List.of(first, workingTree());
        }
        return List.of(
                first, isRevision(next) ? commit(NEW, next, repositoryFor(next).commit(next)) : outsideGit(NEW, next));
    }

    boolean hasWorkingTree() {
        return repository().isPresent() || isProject();
    }

    /** One side alone: the working tree if it has no name. */
    SideSource one(@Nullable String name) throws IOException {
        if (name == null ? !hasWorkingTree() : name.isBlank()) {
            throw new BadInput(
                    "No target was given, and there is no project to take its place: name a jar, a folder, group:artifact:version or a git revision.");
        }
        return name == null
                ? workingTree()
                : isRevision(name) ? commit(NEW, name, repositoryFor(name).commit(name)) : outsideGit(NEW, name);
    }

    private boolean isProject() {
        return Files.isDirectory(here.resolve("src")) || BuildRoot.isIn(here);
    }

    private static String orHead(String revision) {
        return revision.isEmpty() ? HEAD : revision;
    }

    private List<SideSource> range(String old, boolean fromMergeBase, String next) throws IOException {
        Repository git = repositoryFor(old);
        Commit base = fromMergeBase ? git.mergeBase(old, next) : git.base(old, next);
        Commit tip = git.commit(next);
        // In `diff feature main` the merge base is main itself, and nobody asks to compare a commit with itself.
        return List.of(base(old, base.equals(tip) && !fromMergeBase ? git.commit(old) : base), commit(NEW, next, tip));
    }

    private boolean isRevision(String name) {
        if (ONLY_A_PATH.matcher(name.replace(File.separatorChar, '/')).matches() || name.contains(":")) {
            return false;
        }
        if (!exists(name)) {
            return true;
        }
        if (repository().flatMap(git -> git.find(name)).isPresent()) {
            throw new BadInput(name + " is both a path and a git revision: write ./" + name + " for the path, or heads/"
                    + name + " or tags/" + name + " for the revision.");
        }
        return false;
    }

    private boolean exists(String name) {
        try {
            return Files.exists(here.resolve(name));
        } catch (InvalidPathException asACoordinateIsOnWindows) {
            return false;
        }
    }

    private SideSource base(String name, Commit base) throws IOException {
        boolean moved = !base.equals(base.repository().commit(name));
        return commit(OLD, moved ? name + " at its merge base " + base.shortId() : name, base);
    }

    private SideSource commit(String role, String name, Commit commit) throws IOException {
        return inRepository(role, name, commit, commit.repository());
    }

    private SideSource workingTree() throws IOException {
        String name = "the working tree";
        if (repository().isPresent()) {
            return inRepository(
                    NEW, name, new WorkingTree(repository().get()), repository().get());
        }
        if (isProject()) {
            return new SideSource.Sources(new Builds.Request(NEW, name, Folder.plain(here), "", here), TOP, TOP);
        }
        throw new BadInput("Only one side was given, and " + here + " is not a project: name the new side too.");
    }

    private SideSource inRepository(String role, String name, Tree tree, Repository git) throws IOException {
        return new SideSource.Sources(
                new Builds.Request(role, name, tree, withSlash(git.pathOf(here)), git.top()), TOP, TOP);
    }

    private SideSource outsideGit(String role, String name) throws IOException {
        if (exists(name)) {
            Path path = here.resolve(name).toRealPath();
            return Files.isDirectory(path)
                    ? folder(role, name, path)
                    : new SideSource.Ready(Side.compiled(name, Jars.check(name, path), List.of()));
        }
        if (COORDINATE.matcher(name).matches()) {
            return new SideSource.Published(name);
        }
        if (HALF_A_COORDINATE.matcher(name).matches()) {
            throw new BadInput(name + " lacks a part: write group:artifact:version.");
        }
        throw new BadInput("There is no file or folder " + name + ": check the path.");
    }

    private SideSource folder(String role, String name, Path path) throws IOException {
        // A module needs its parent and siblings, and git knows which files are not sources.
        Optional<Repository> owner = BuildRoot.isIn(path) ? Repository.around(path) : Optional.empty();
        if (owner.isPresent()) {
            Tree tree = new WorkingTree(owner.get());
            String part = withSlash(owner.get().pathOf(path));
            if (tree.files().stream().anyMatch(file -> file.startsWith(part))) {
                var request =
                        new Builds.Request(role, name, tree, part, owner.get().top());
                return new SideSource.Sources(
                        request, Path.of(part), shown(owner.get().top()));
            }
        }
        Folder folder = Folder.plain(path);
        Optional<Side> compiled = Compiled.in(name, folder);
        return compiled.isPresent()
                ? new SideSource.Ready(compiled.get())
                : new SideSource.Sources(new Builds.Request(role, name, folder, "", path), TOP, shown(path));
    }

    private Path shown(Path folder) throws IOException {
        Path project = project().toRealPath();
        return folder.startsWith(project) ? project.relativize(folder) : folder;
    }

    private static String withSlash(String folder) {
        return folder.isEmpty() ? "" : folder + "/";
    }

    private Repository repositoryFor(String revision) {
        return repository()
                .orElseThrow(() ->
                        new BadInput("There is no file or folder " + revision + ", and git finds no repository at "
                                + here + ": check the path, or run Gainsay in your project."));
    }

    /** Asked for late, so that two jars or coordinates need no git. */
    private Optional<Repository> repository() {
        if (!askedGit) {
            askedGit = true;
            repository = Repository.around(here);
        }
        return repository;
    }
}
