package dev.gainsay.project.internal.tree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a checkout would hold if the user committed everything now: edits, staged or not, untracked files that are not
 * ignored, and the files that a sparse checkout leaves out.
 */
public final class WorkingTree implements Tree {
    /** As {@code ls-files -t --stage} prints a file that need not be on disk: mode, object, stage and path. */
    private static final Pattern SKIPPED = Pattern.compile("(?s)S (1[02]\\d+ \\w+ \\d\t(.*))");

    private final Repository repository;
    private final Folder onDisk;
    private final Map<String, String> indexEntriesOfAbsent = new TreeMap<>();
    private final Map<String, String> lineEnds;
    private final Map<String, WorkingTree> submodules = new TreeMap<>();

    public WorkingTree(Repository repository) {
        this.repository = repository;
        Git git = repository.git();
        Set<String> files = new TreeSet<>();
        for (String entry : git.entries("ls-files", "-z", "--cached", "--others", "--exclude-standard")) {
            Path path = repository.top().resolve(entry);
            if (Files.isRegularFile(path) || Files.isSymbolicLink(path)) {
                files.add(entry);
            } else if (Files.exists(path.resolve(".git"))) {
                submodules.put(Tree.slashed(Path.of(entry)) + "/", new WorkingTree(new Repository(path)));
            }
        }
        for (String entry : git.entries("ls-files", "-z", "-t", "--stage")) {
            Matcher skipped = SKIPPED.matcher(entry);
            if (skipped.matches() && !files.contains(skipped.group(2))) {
                indexEntriesOfAbsent.put(skipped.group(2), skipped.group(1));
            }
        }
        onDisk = new Folder(repository.top(), List.copyOf(files));
        lineEnds = LineEnds.of(git).misfits(git);
    }

    @Override
    public List<String> files() {
        Set<String> files = new TreeSet<>(onDisk.files());
        files.addAll(indexEntriesOfAbsent.keySet());
        submodules.forEach((folder, tree) -> tree.files().forEach(file -> files.add(folder + file)));
        return List.copyOf(files);
    }

    @Override
    public byte[] read(String file) throws IOException {
        return indexEntriesOfAbsent.containsKey(file)
                ? repository.git().bytes("cat-file", "blob", ":0:" + file)
                : onDisk.read(file);
    }

    @Override
    public Optional<Commit> head() {
        return repository.find("HEAD");
    }

    @Override
    public String identity() throws IOException {
        var identity = new StringBuilder(head().map(Commit::identity).orElse(""))
                .append(onDisk.identity())
                .append(indexEntriesOfAbsent.values())
                .append(lineEnds);
        for (Map.Entry<String, WorkingTree> submodule : submodules.entrySet()) {
            identity.append(submodule.getKey()).append(submodule.getValue().identity());
        }
        return identity.toString();
    }

    @Override
    public void copyTo(Path folder) throws IOException {
        onDisk.copyTo(folder);
        for (Map.Entry<String, String> misfit : lineEnds.entrySet()) {
            Path file = folder.resolve(misfit.getKey());
            if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                file.toFile().setWritable(true);
                String text = Files.readString(file, ISO_8859_1);
                Files.writeString(file, text.replaceAll("\r?\n", misfit.getValue()), ISO_8859_1);
            }
        }
        if (!indexEntriesOfAbsent.isEmpty()) {
            Git git = repository.checkingOutTo(folder);
            git.feed(List.copyOf(indexEntriesOfAbsent.values()), "update-index", "-z", "--index-info");
            git.bytes("checkout-index", "--all", "--force");
        }
        for (Map.Entry<String, WorkingTree> submodule : submodules.entrySet()) {
            submodule.getValue().copyTo(folder.resolve(submodule.getKey()));
        }
        Optional<Commit> head = head();
        if (head.isPresent()) {
            head.get().lendTo(folder);
        }
    }
}
