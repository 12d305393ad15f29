package dev.gainsay.project.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.tree.Git;
import dev.gainsay.project.internal.tree.Repository;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** The lines of the working tree that were added or edited since a revision. */
public final class ChangedLines {
    private static final Pattern HUNK = Pattern.compile("(?m)^@@ -\\S+ \\+(\\d+)(?:,(\\d+))? @@");

    private final Git git;
    private final String base;

    /** For each changed file, the names that git must be given: a renamed one has two. */
    private final Map<String, List<String>> changed = new HashMap<>();

    private final Set<String> untracked;
    private final Map<String, BitSet> known = new HashMap<>();

    /** A branch stands for its merge base. */
    public ChangedLines(Path folder, String revision) {
        Repository repository = Repository.around(folder)
                .orElseThrow(() -> new BadInput("git finds no repository at " + folder + ", so there is no revision "
                        + revision + ": leave it out."));
        git = repository.git();
        base = repository.base(revision, "HEAD").id();
        untracked = Set.copyOf(git.entries("ls-files", "-z", "--others", "--exclude-standard"));
        Iterator<String> entries = git.entries("diff", "-z", "--name-status", "--find-renames", base, "--")
                .iterator();
        while (entries.hasNext()) {
            List<String> names =
                    entries.next().startsWith("R") ? List.of(entries.next(), entries.next()) : List.of(entries.next());
            changed.put(names.get(names.size() - 1), names);
        }
    }

    /** Whether a line of a file has changed. Paths are from the top of the repository, and lines count from 1. */
    public IntPredicate in(String file) {
        if (untracked.contains(file)) {
            return line -> true;
        }
        return changed.containsKey(file) ? known.computeIfAbsent(file, this::lines)::get : line -> false;
    }

    /** A line that was only indented anew has not changed. */
    private BitSet lines(String file) {
        List<String> arguments = new ArrayList<>(List.of(
                "--literal-pathspecs",
                "diff",
                "--unified=0",
                "--inter-hunk-context=0",
                "--ignore-space-change",
                "--find-renames",
                "--text",
                "--no-color",
                "--no-ext-diff",
                "--no-textconv",
                base,
                "--"));
        arguments.addAll(changed.getOrDefault(file, List.of()));
        BitSet lines = new BitSet();
        HUNK.matcher(git.text(arguments.toArray(String[]::new))).results().forEach(hunk -> {
            int first = Integer.parseInt(hunk.group(1));
            lines.set(first, first + (hunk.group(2) == null ? 1 : Integer.parseInt(hunk.group(2))));
        });
        return lines;
    }
}
