package dev.gainsay.project.internal.tree;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.process.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The user's git repository, which is only ever read. */
public record Repository(Path top) {
    public static Optional<Repository> around(Path folder) {
        if (Child.onPath("git").isEmpty()) {
            return Optional.empty();
        }
        return new Git(folder).query("rev-parse", "--show-toplevel").map(top -> new Repository(Path.of(top)));
    }

    public Git git() {
        return new Git(top);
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

    /**
     * Makes {@code copy} a repository of its own that borrows this one's objects and tags. Builds that ask git for a
     * version get their answer, and those that install hooks install them there.
     */
    void lendTo(Path copy, Commit head) throws IOException {
        Files.createDirectories(copy);
        String[] facts = git().text("rev-parse", "--show-object-format", "--git-common-dir")
                .split("\n", 2);
        Path common = top.resolve(facts[1]);
        new Git(copy).bytes("init", "--quiet", "--template=", "--object-format=" + facts[0]);
        Path own = copy.resolve(".git");
        Files.writeString(own.resolve("objects/info/alternates"), common.resolve("objects") + "\n");
        if (Files.exists(common.resolve("shallow"))) {
            Files.copy(common.resolve("shallow"), own.resolve("shallow"));
        }
        Files.write(
                own.resolve("packed-refs"),
                git().bytes("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"));
        new Git(copy).bytes("-c", "core.hooksPath=.git/hooks", "update-ref", "--no-deref", "HEAD", head.id());
    }
}
