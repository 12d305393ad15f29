package dev.gainsay.reduce.internal.change;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gainsay.project.internal.tree.Git;
import dev.gainsay.reduce.internal.text.Boundaries;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The hunks of one file: each run of changed lines, then a change of mode. A file that is added, removed, binary or a
 * link is one hunk.
 */
record FileChange(String file, GitEntry before, GitEntry after, List<Edit> edits) {
    private static final Pattern HEADER = Pattern.compile("(?md)^@@ -(\\d+)(?:,(\\d+))? \\+(\\d+)(?:,(\\d+))? @@");

    /** Bytes of the old content, and those of the new that replace them. */
    record Edit(int oldFrom, int oldTo, int newFrom, int newTo) {}

    static FileChange of(String file, GitEntry before, GitEntry after, Path scratch) throws IOException {
        if (!before.isFile() || !after.isFile()) {
            return new FileChange(file, before, after, List.of());
        }
        Files.write(scratch.resolve("before"), before.bytes());
        Files.write(scratch.resolve("after"), after.bytes());
        Boundaries oldLines = lines(before.bytes());
        Boundaries newLines = lines(after.bytes());
        List<Edit> edits = HEADER.matcher(new String(new Git(scratch).diff("before", "after", 0), ISO_8859_1))
                .results()
                .map(header -> new Edit(
                        oldLines.start(first(header, 1)), oldLines.start(first(header, 1) + count(header, 1)),
                        newLines.start(first(header, 3)), newLines.start(first(header, 3) + count(header, 3))))
                .toList();
        return new FileChange(file, before, after, edits);
    }

    /** As git counts them: only LF ends one. */
    private static Boundaries lines(byte[] bytes) {
        return new Boundaries(0, bytes.length, start -> {
            int at = start;
            while (at < bytes.length - 1 && bytes[at] != '\n') {
                at++;
            }
            return at + 1;
        });
    }

    /** A header gives the first line from 1, or for no lines the one before them. */
    private static int first(MatchResult header, int group) {
        return Integer.parseInt(header.group(group)) - (count(header, group) == 0 ? 0 : 1);
    }

    private static int count(MatchResult header, int group) {
        return header.group(group + 1) == null ? 1 : Integer.parseInt(header.group(group + 1));
    }

    int hunks() {
        return edits.isEmpty() || before.kind() != after.kind() ? edits.size() + 1 : edits.size();
    }

    GitEntry with(IntPredicate applied) {
        if (edits.isEmpty()) {
            return applied.test(0) ? after : before;
        }
        var content = new ByteArrayOutputStream();
        int at = 0;
        for (int hunk = 0; hunk < edits.size(); hunk++) {
            Edit edit = edits.get(hunk);
            if (applied.test(hunk)) {
                content.write(before.bytes(), at, edit.oldFrom() - at);
                content.write(after.bytes(), edit.newFrom(), edit.newTo() - edit.newFrom());
                at = edit.oldTo();
            }
        }
        content.write(before.bytes(), at, before.bytes().length - at);
        boolean changesMode = hunks() > edits.size() && applied.test(edits.size());
        return new GitEntry(changesMode ? after.kind() : before.kind(), ByteBuffer.wrap(content.toByteArray()));
    }
}
