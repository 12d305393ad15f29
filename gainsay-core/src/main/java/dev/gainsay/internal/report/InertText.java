package dev.gainsay.internal.report;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a user's text from steering a terminal, or from being obeyed by a CI runner that reads the log. */
final class InertText {
    private static final Pattern ACTIVE =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}&&[^\t]]|(?<=^\\h{0,200}):(?=:)|#(?=#(vso)?\\[|#teamcity\\[)");

    private InertText() {}

    /** As one line, with Java's escapes for what would be more than text. */
    static String line(String text) {
        return ACTIVE.matcher(text)
                .replaceAll(
                        active -> Matcher.quoteReplacement(escape(active.group().charAt(0))));
    }

    private static String escape(char active) {
        return active == '\n' ? "\\n" : "\\u" + HexFormat.of().toHexDigits(active);
    }
}
