package dev.gainsay.internal.catalog;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A format that a constraint names, such as that of an address.
 *
 * @param plain the texts that are written when nothing more is asked
 * @param valid texts that every validator accepts
 */
record TextFormat(Pattern plain, Pattern valid) {
    private static final String WORD = "[\\w+%-]+";
    private static final String LABEL = "[a-zA-Z0-9]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?";
    private static final String DOMAIN = LABEL + "(\\." + LABEL + ")*";

    static final TextFormat EMAIL = new TextFormat(
            Pattern.compile("[a-z][a-z0-9]{0,9}(\\.[a-z0-9]{1,6})?@[a-z][a-z0-9]{0,9}\\.(com|org|de)"),
            Pattern.compile("(?=[^@]{1,64}@.{1,190}$)" + WORD + "(\\." + WORD + ")*@" + DOMAIN));

    /** An escape, a class, or a dot with what makes it repeat. */
    private static final Pattern TOKEN = Pattern.compile("\\\\.|\\[(?:\\\\.|[^]\\\\])*]|\\.[*+]?");

    /** The attributes are those of Hibernate's {@code @URL}, which are empty or -1 if they are left out. */
    static TextFormat url(String protocol, String host, int port) {
        String portPart = port < 0 ? "(:[1-9][0-9]{0,3})?" : ":" + port;
        return new TextFormat(
                Pattern.compile(literalOr(protocol, "https?") + "://" + literalOr(host, JdkObjects.HOST) + portPart
                        + "(/[a-z0-9]{1,8}){0,3}(\\?[a-z]{1,4}=[a-z0-9]{0,4})?"),
                Pattern.compile(literalOr(protocol, "(https?|ftp)") + "://" + literalOr(host, DOMAIN) + portPart
                        + "([/?][\\w./?=&+~-]*)?"));
    }

    private static String literalOr(String text, String otherwise) {
        return text.isEmpty() ? otherwise : text.replaceAll("\\W", "\\\\$0");
    }

    /** A pattern whose texts are often of this format: in {@code .*@acme\.com}, "anything" becomes a few letters. */
    Pattern towards(Pattern pattern) {
        String wildcard = firstWildcard(pattern.pattern());
        StringBuilder narrower = new StringBuilder();
        Matcher tokens = TOKEN.matcher(pattern.pattern());
        while (tokens.find()) {
            String token = tokens.group();
            if (token.equals(".*") || token.equals(".+")) {
                token = wildcard;
                wildcard = "[a-z]+";
            } else if (token.equals(".") || token.equals("\\S") || token.startsWith("[^")) {
                token = "[a-z]";
            }
            tokens.appendReplacement(narrower, Matcher.quoteReplacement(token));
        }
        return Pattern.compile(tokens.appendTail(narrower).toString(), pattern.flags());
    }

    /** It supplies the punctuation that the format needs and the pattern leaves out. */
    private String firstWildcard(String regex) {
        if (equals(EMAIL)) {
            return regex.contains("@") ? "[a-z]+" : "[a-z]+@[a-z]+";
        }
        return regex.contains("//") ? "[a-z]+" : "(https:|:)?//[a-z]+";
    }
}
