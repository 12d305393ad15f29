package dev.gainsay.project.internal.tree;

import dev.gainsay.internal.store.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files of one commit. */
public record Commit(Repository repository, String id) implements Tree {
    public String shortId() {
        return id.substring(0, 8);
    }

    @Override
    public List<String> files() {
        return repository.git().entries("ls-tree", "-r", "-z", "--name-only", id);
    }

    @Override
    public byte[] read(String file) {
        return repository.git().bytes("cat-file", "blob", id + ":" + file);
    }

    @Override
    public Optional<Commit> head() {
        return Optional.of(this);
    }

    @Override
    public String identity() {
        var identity = new StringBuilder(id).append(LineEnds.of(repository.git()));
        Submodules.of(this).forEach((path, commit) -> identity.append(path).append(commit.identity()));
        return identity.toString();
    }

    @Override
    public void copyTo(Path folder) throws IOException {
        repository.checkingOutTo(folder).bytes("read-tree", "--reset", "-u", "--no-recurse-submodules", id);
        for (Map.Entry<String, Commit> submodule : Submodules.of(this).entrySet()) {
            submodule.getValue().copyTo(folder.resolve(submodule.getKey()));
        }
        lendTo(folder);
    }

    /**
     * Makes a folder a repository of its own, which borrows the user's objects and refs, and stands at this commit on
     * the user's branch. Builds that ask git for a version get their answer, and those that install hooks install them
     * there.
     */
    public void lendTo(Path copy) throws IOException {
        Git users = repository.git();
        Path common = repository.commonFolder();
        Path own = copy.resolve(".git");
        Disk.delete(own);
        // Whatever the user prefers, since the refs are written as a file, and the git inside plugins may know no
        // other.
        Git git = new Git(copy, Map.of("GIT_DEFAULT_REF_FORMAT", "files"));
        git.bytes(
                "init", "--quiet", "--template=", "--object-format=" + users.text("rev-parse", "--show-object-format"));
        Files.writeString(own.resolve("objects/info/alternates"), Tree.slashed(common.resolve("objects")) + "\n");
        if (Files.exists(common.resolve("shallow"))) {
            Files.copy(common.resolve("shallow"), own.resolve("shallow"));
        }
        Files.write(
                own.resolve("packed-refs"),
                users.bytes(
                        "for-each-ref",
                        "--format=%(objectname) %(refname)",
                        "refs/heads",
                        "refs/remotes",
                        "refs/tags"));
        String head = users.query("symbolic-ref", "--quiet", "HEAD")
                .map(branch -> "ref: " + branch)
                .orElse(id);
        Files.writeString(own.resolve("HEAD"), head + "\n");
        git.bytes("update-ref", "HEAD", id);
        git.bytes("read-tree", id);
    }

    /** Makes a copy that was lent this commit look clean whatever it holds, so that no side is stamped "dirty". */
    public void hideEditsIn(Path copy) {
        Git git = new Git(copy);
        git.bytes("config", "status.showUntrackedFiles", "no");
        git.feed(files(), "update-index", "-z", "--assume-unchanged", "--stdin");
    }
}
