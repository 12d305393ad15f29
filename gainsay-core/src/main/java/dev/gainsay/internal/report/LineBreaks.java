package dev.gainsay.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Breaks a long line of Java between arguments and chained calls. It changes only white space. */
final class LineBreaks {
    private static final int WIDTH = 100;
    private static final String STEP = "    ";

    /** Arguments up to this long share lines, as the numbers of a list do. */
    private static final int SHORT = 24;

    /** The depth of a character in a literal or a comment. */
    private static final int QUOTED = -1;

    private final String code;

    /** How many brackets enclose each character. A bracket lies outside itself. */
    private final int[] depths;

    private final List<String> lines = new ArrayList<>();

    private LineBreaks(String code) {
        this.code = code;
        depths = new int[code.length()];
        int depth = 0;
        for (int at = 0; at < code.length(); ) {
            int end = endOfQuote(at);
            if (end > at) {
                Arrays.fill(depths, at, end, QUOTED);
                at = end;
            } else {
                depth = Math.max(0, depth - (isAnyOf(at, ")}") ? 1 : 0));
                depths[at] = depth;
                depth += isAnyOf(at++, "({") ? 1 : 0;
            }
        }
    }

    static List<String> of(String code) {
        LineBreaks breaks = new LineBreaks(code);
        breaks.write(0, code.length(), 0, "");
        return breaks.lines;
    }

    private boolean isAnyOf(int at, String characters) {
        return characters.indexOf(code.charAt(at)) >= 0;
    }

    private int endOfQuote(int start) {
        if (code.startsWith("/*", start)) {
            return Math.max(start, code.indexOf("*/", start) + 2);
        } else if (!isAnyOf(start, "\"'")) {
            return start;
        }
        int at = start + 1;
        while (at < code.length() && code.charAt(at) != code.charAt(start)) {
            at += code.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(code.length(), at + 1);
    }

    private int[] find(String characters, int from, int to, int depth) {
        return IntStream.range(from, to)
                .filter(at -> depths[at] == depth && isAnyOf(at, characters))
                .toArray();
    }

    /** The dots that follow a call. */
    private int[] links(int from, int to, int depth) {
        return IntStream.of(find(".", from + 1, to, depth))
                .filter(at -> code.charAt(at - 1) == ')')
                .toArray();
    }

    private void write(int from, int to, int depth, String indent) {
        if (indent.length() + to - from <= WIDTH || indent.length() > WIDTH / 2) {
            add(from, to, indent);
            return;
        }
        int[] links = links(from, to, depth);
        if (links.length > 1) {
            for (int i = 0; i <= links.length; i++) {
                write(
                        i == 0 ? from : links[i - 1],
                        i == links.length ? to : links[i],
                        depth,
                        i == 0 ? indent : indent + STEP);
            }
        } else {
            writeCall(from, to, depth, indent);
        }
    }

    /** A call that is the only argument stays on the line, as in {@code new ArrayList<>(Arrays.asList(}. */
    private void writeCall(int from, int to, int depth, String indent) {
        int open = widestGroup(from, to, depth);
        if (open < 0) {
            add(from, to, indent);
            return;
        }
        int inside = depth + 1;
        while (find(",", open, close(open), inside).length == 0
                && links(open, close(open), inside).length < 2
                && widestGroup(open + 1, close(open), inside) >= 0) {
            open = widestGroup(open + 1, close(open), inside++);
        }
        add(from, open + 1, indent);
        int[] ends = IntStream.concat(
                        IntStream.of(find(",", open, close(open), inside)).map(comma -> comma + 1), IntStream.of(to))
                .toArray();
        boolean share = ends.length > 2
                && !code.substring(open, close(open)).contains("/*")
                && IntStream.range(1, ends.length - 1).allMatch(i -> ends[i] - ends[i - 1] <= SHORT);
        int start = open + 1;
        for (int i = 0; i < ends.length; i++) {
            if (!share || i == ends.length - 1 || indent.length() + STEP.length() + ends[i + 1] - start > WIDTH) {
                write(start, ends[i], inside, indent + STEP);
                start = ends[i];
            }
        }
    }

    /** Where the longest pair of brackets that holds anything opens, or -1. */
    private int widestGroup(int from, int to, int depth) {
        return IntStream.of(find("({", from, to, depth))
                .filter(open -> close(open) > open + 1 && close(open) < to)
                .reduce((one, other) -> close(other) - other > close(one) - one ? other : one)
                .orElse(-1);
    }

    private int close(int open) {
        int at = open + 1;
        while (at < depths.length && depths[at] != depths[open]) {
            at++;
        }
        return at;
    }

    private void add(int from, int to, String indent) {
        lines.add(indent + code.substring(from, to).strip());
    }
}
