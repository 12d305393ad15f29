package dev.gainsay.project.internal.tree;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The line ends that a checkout writes. An editor may have saved a file with the others, which git does not count as a
 * change, so neither does Gainsay.
 *
 * @param convertsUnmarked whether files without a {@code text} attribute are converted
 * @param crlf whether a converted file without an {@code eol} attribute gets CR LF
 */
record LineEnds(boolean convertsUnmarked, boolean crlf) {
    private static final Pattern ENTRY = Pattern.compile("(?s)i/(\\S*)\\s+w/(\\S*)\\s+attr/([^\t]*)\t(.*)");

    static LineEnds of(Git git) {
        String auto = git.query("config", "--type=bool-or-str", "core.autocrlf")
                .or(() -> git.query("config", "core.autocrlf"))
                .orElse("false");
        if (!auto.equals("false")) {
            return new LineEnds(true, auto.equals("true"));
        }
        String eol = git.query("config", "core.eol").orElse("native");
        return new LineEnds(
                false,
                eol.equals("crlf")
                        || (eol.equals("native") && System.lineSeparator().equals("\r\n")));
    }

    /** The files of a working tree that a checkout would write otherwise, each with the line end that it would get. */
    Map<String, String> misfits(Git git) {
        Map<String, String> misfits = new TreeMap<>();
        for (String line : git.entries("ls-files", "-z", "--eol", "--cached", "--others", "--exclude-standard")) {
            Matcher entry = ENTRY.matcher(line);
            if (!entry.matches()) {
                continue;
            }
            String attributes = entry.group(3).strip();
            boolean converts = attributes.isEmpty() ? convertsUnmarked : !attributes.startsWith("-text");
            // Git leaves alone a file that was committed with CR LF.
            boolean committedWithCr = Set.of("crlf", "mixed").contains(entry.group(1));
            boolean wantsCr = attributes.contains("eol=") ? attributes.contains("eol=crlf") : crlf;
            if (converts
                    && !committedWithCr
                    && Set.of("mixed", wantsCr ? "lf" : "crlf").contains(entry.group(2))) {
                misfits.put(entry.group(4), wantsCr ? "\r\n" : "\n");
            }
        }
        return misfits;
    }
}
