package dev.gainsay.project.internal.tree;

import dev.gainsay.internal.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The files of one commit. */
public record Commit(Repository repository, String id) implements Tree {
    private static final String SUBMODULE_MODE = "160000 ";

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
    public String identity() {
        return id;
    }

    /** The user's repository does the checkout, so that its line-end rules and filters apply as in the working tree. */
    @Override
    public void copyTo(Path folder) throws IOException {
        repository.lendTo(folder, this);
        Map<String, String> elsewhere =
                Map.of("GIT_INDEX_FILE", folder.resolve(".git/index").toString(), "GIT_WORK_TREE", folder.toString());
        new Git(repository.top(), elsewhere)
                .bytes(
                        "-c",
                        "core.sparseCheckout=false",
                        "-c",
                        "core.splitIndex=false",
                        "-c",
                        "core.hooksPath=" + folder.resolve(".git/hooks"),
                        "read-tree",
                        "--reset",
                        "-u",
                        "--no-recurse-submodules",
                        id);
        for (String entry : repository.git().entries("ls-tree", "-r", "-z", id)) {
            if (entry.startsWith(SUBMODULE_MODE)) {
                // mode type id<tab>path
                String[] fields = entry.split("[ \t]", 4);
                copySubmodule(fields[3], fields[2], folder);
            }
        }
    }

    /** A submodule that the user has not checked out stays empty, as it is for them. */
    private void copySubmodule(String path, String commit, Path folder) throws IOException {
        Path checkout = repository.top().resolve(path);
        if (Files.exists(checkout.resolve(".git"))) {
            new Repository(checkout)
                    .find(commit)
                    .orElseThrow(() -> new BadInput("The submodule " + path + " lacks the commit " + commit + " that "
                            + shortId() + " uses: run `git fetch` in it."))
                    .copyTo(folder.resolve(path));
        }
    }
}
