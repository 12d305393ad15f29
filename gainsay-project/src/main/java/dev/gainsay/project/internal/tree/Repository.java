package dev.gainsay.project.internal.tree;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.process.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The user's git repository, which is only ever read.
 *
 * @param isStored whether it has no working tree, as a submodule that was removed, so that {@code top} is git's folder
 */
public record Repository(Path top, boolean isStored) {
    Repository(Path top) {
        this(top, false);
    }

    public static Optional<Repository> around(Path folder) {
        if (Child.onPath("git").isEmpty()) {
            return Optional.empty();
        }
        return new Git(folder).query("rev-parse", "--show-toplevel").map(top -> new Repository(Path.of(top)));
    }

    public Git git() {
        return new Git(top, isStored ? Map.of("GIT_DIR", top.toString(), "GIT_WORK_TREE", top.toString()) : Map.of());
    }

    public Optional<Commit> find(String revision) {
        return git().query("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}")
                .filter(id -> id.matches("\\p{XDigit}+"))
                .map(id -> new Commit(this, id));
    }

    /** Like {@link #find}, but says why there is no such commit. */
    public Commit commit(String revision) {
        return find(revision).orElseThrow(() -> unknown(revision));
    }

    private BadInput unknown(String revision) {
        String cure;
        if (find("origin/" + revision).isPresent()) {
            cure = ": name origin/" + revision + " instead.";
        } else if (isShallow()) {
            cure = ", and this clone is shallow: get the rest with `git fetch --unshallow --tags origin"
                    + " '+refs/heads/*:refs/remotes/origin/*'`.";
        } else if (find("HEAD").isEmpty()) {
            cure = ", and this repository has no commits: commit first.";
        } else {
            cure = ": check the spelling, or fetch it.";
        }
        return new BadInput("There is no file or git revision named " + revision + cure);
    }

    /**
     * Where a change that ends at {@code tip} began. A branch stands for its merge base with the tip, so that what
     * others added to it since is not taken for part of the change. Any other revision stands for itself.
     */
    public Commit base(String revision, String tip) {
        Commit named = commit(revision);
        boolean isBranch = !revision.equals("HEAD")
                && git().query("rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", revision)
                        .filter(name -> name.startsWith("refs/heads/") || name.startsWith("refs/remotes/"))
                        .isPresent();
        return isBranch ? mergeBase(revision, tip) : named;
    }

    public Commit mergeBase(String revision, String tip) {
        return git().query("merge-base", commit(revision).id(), commit(tip).id())
                .map(id -> new Commit(this, id))
                .orElseThrow(() -> new BadInput(
                        isShallow()
                                ? "This clone is too shallow to hold the merge base of " + revision + " and " + tip
                                        + ": run `git fetch --unshallow`."
                                : revision + " and " + tip + " share no history: name " + revision
                                        + "^0 to compare with that commit itself."));
    }

    private boolean isShallow() {
        return git().text("rev-parse", "--is-shallow-repository").equals("true");
    }

    /** The path of a folder from the top, with forward slashes; empty for the top itself. */
    public String pathOf(Path folder) throws IOException {
        return Tree.slashed(top.toRealPath().relativize(folder.toRealPath()));
    }

    /** Where the objects are, which linked worktrees share. */
    Path commonFolder() {
        return top.resolve(git().text("rev-parse", "--git-common-dir"));
    }

    /** This repository with an empty index and another working tree, so that its line-end rules and filters apply there. */
    Git checkingOutTo(Path copy) throws IOException {
        Path index = Files.createDirectories(copy.resolve(".git")).resolve("index");
        Map<String, String> environment = new HashMap<>(git().environment());
        environment.put("GIT_INDEX_FILE", index.toString());
        environment.put("GIT_WORK_TREE", copy.toString());
        environment.put("GIT_DIR", git().text("rev-parse", "--absolute-git-dir"));
        return new Git(copy, environment, List.of("core.sparseCheckout=false", "core.splitIndex=false"));
    }
}
