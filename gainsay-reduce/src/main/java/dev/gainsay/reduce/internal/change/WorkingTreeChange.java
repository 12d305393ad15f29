package dev.gainsay.reduce.internal.change;

import dev.gainsay.internal.delete.Ranges;
import dev.gainsay.project.internal.process.Scratch;
import dev.gainsay.project.internal.tree.Commit;
import dev.gainsay.project.internal.tree.Git;
import dev.gainsay.project.internal.tree.Tree;
import dev.gainsay.project.internal.tree.WorkingTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Everything between a commit and the working tree, as it was when read. Hunks are numbered across all files. */
public final class WorkingTreeChange {
    private static final int CONTEXT_LINES = 3;

    private final Commit base;
    private final List<FileChange> files;

    private WorkingTreeChange(Commit base, List<FileChange> files) {
        this.base = base;
        this.files = files;
    }

    /** Reads the change, leaving out the file {@code except}, which may lie in the working tree. */
    public static WorkingTreeChange since(Commit base, Path except) throws IOException {
        Tree tree = new WorkingTree(base.repository());
        Set<String> present = new HashSet<>(tree.files());
        List<FileChange> files = new ArrayList<>();
        try (Scratch scratch = Scratch.create()) {
            Path then = scratch.path().resolve("base");
            Path now = scratch.path().resolve("now");
            base.copyTo(then);
            tree.copyTo(now);
            Set<String> past = filesOf(then);
            SortedSet<String> all = new TreeSet<>(present);
            all.addAll(past);
            all.removeIf(file -> base.repository().top().resolve(file).equals(except));
            for (String file : all) {
                GitEntry before = past.contains(file) ? GitEntry.read(then.resolve(file)) : GitEntry.ABSENT;
                GitEntry after = present.contains(file) ? GitEntry.read(now.resolve(file)) : GitEntry.ABSENT;
                if (!before.equals(after)) {
                    files.add(FileChange.of(file, before, after, scratch.path()));
                }
            }
        }
        return new WorkingTreeChange(base, files);
    }

    /** Those of submodules too. */
    private static Set<String> filesOf(Path checkout) throws IOException {
        try (Stream<Path> paths = Files.walk(checkout)) {
            return new HashSet<>(paths.map(path -> Tree.slashed(checkout.relativize(path)))
                    .filter(file -> !("/" + file + "/").contains("/.git/"))
                    .toList());
        }
    }

    public int hunks() {
        return files.stream().mapToInt(FileChange::hunks).sum();
    }

    /** Writes the base with only these hunks applied. */
    public void checkOut(Ranges hunks, Path folder) throws IOException {
        base.copyTo(folder);
        forEachChanged(hunks, (file, state) -> state.write(folder, file.file()));
    }

    /** These hunks as a patch that {@code git apply} takes on the base. */
    public byte[] patch(Ranges hunks) throws IOException {
        try (Scratch scratch = Scratch.create()) {
            Path before = Files.createDirectory(scratch.path().resolve("a"));
            Path after = Files.createDirectory(scratch.path().resolve("b"));
            forEachChanged(hunks, (file, state) -> {
                file.before().write(before, file.file());
                state.write(after, file.file());
            });
            return new Git(scratch.path()).diff("a", "b", CONTEXT_LINES);
        }
    }

    private interface Visitor {
        void visit(FileChange file, GitEntry state) throws IOException;
    }

    private void forEachChanged(Ranges hunks, Visitor visitor) throws IOException {
        var applied = new BitSet();
        hunks.positions().forEach(applied::set);
        int first = 0;
        for (FileChange file : files) {
            BitSet own = applied.get(first, first + file.hunks());
            if (!own.isEmpty()) {
                visitor.visit(file, file.with(own::get));
            }
            first += file.hunks();
        }
    }
}
