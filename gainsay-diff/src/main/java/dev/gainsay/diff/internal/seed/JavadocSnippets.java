package dev.gainsay.diff.internal.seed;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the blocks of code in a source file's documentation comments, as a reader would copy them. */
final class JavadocSnippets {
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*\\*(.*?)\\*/");
    private static final Pattern BLOCK = Pattern.compile("(?is)<pre\\b[^>]*>(.*?)</pre>|\\{@snippet\\b[^:}]*:");
    private static final Pattern TAG =
            Pattern.compile("(?i)</?(code|b|i|em|strong|tt|span|a|br|p|blockquote)\\b[^<>]*>");

    private JavadocSnippets() {}

    static List<String> in(String source) {
        List<String> snippets = new ArrayList<>();
        for (MatchResult comment :
                COMMENT.matcher(source.replace("\r\n", "\n")).results().toList()) {
            String text = comment.group(1).replaceAll("(?m)^[ \\t]*\\*", "");
            for (Matcher block = BLOCK.matcher(text); block.find(); ) {
                snippets.add(block.group(1) == null ? upToClosingBrace(text, block.end()) : plain(block.group(1)));
            }
        }
        return snippets.stream()
                .map(code -> code.replaceAll("(?m)^\\s*(\\.\\.\\.|import .*;)\\s*$", "")
                        .strip())
                .filter(code -> code.contains("("))
                .toList();
    }

    /** In a code tag every character stands for itself. Elsewhere it is HTML. */
    private static String plain(String block) {
        int start = block.indexOf("{@code");
        if (start >= 0) {
            return upToClosingBrace(block, start + "{@code".length());
        }
        return TAG.matcher(block)
                .replaceAll("")
                .replaceAll("\\{@(?:literal|link|linkplain) ?([^}]*)}", "$1")
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&#64;", "@")
                .replace("&#064;", "@")
                .replace("&amp;", "&");
    }

    private static String upToClosingBrace(String text, int start) {
        int end = start;
        for (int depth = 1; end < text.length(); end++) {
            depth += text.charAt(end) == '{' ? 1 : 0;
            if (text.charAt(end) == '}' && --depth == 0) {
                break;
            }
        }
        return text.substring(start, end);
    }
}
