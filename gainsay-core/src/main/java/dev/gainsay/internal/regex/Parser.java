package dev.gainsay.internal.regex;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a regular expression that is known to compile. Anchors and looks behind write nothing; whether they hold is
 * left to a check of the finished string.
 */
final class Parser {
    private static final Pattern QUANTIFIER = Pattern.compile("(?:([*+?])|\\{(\\d+)(,(\\d*))?})[?+]?");
    private static final Pattern OPENING =
            Pattern.compile("\\((?:\\?(?:<(\\w+)>|(<?[=!])|>|([a-zA-Z]*)(?:-([a-zA-Z]*))?([:)])))?");
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:[pPxNb]\\{[^}]*}|[pPc].|x..|u[dD][89abAB]..\\\\u....|u....|0[0-3]?[0-7]{1,2}|k<\\w+>|.)",
            Pattern.DOTALL);
    private static final String FLAG_LETTERS = "dixm_su_U";

    private final String source;
    private final Map<String, Integer> names = new HashMap<>();
    private int flags;
    private int at;
    private int groups;

    private Parser(Pattern pattern) {
        source = pattern.pattern();
        flags = pattern.flags();
    }

    static Node parse(Pattern pattern) {
        return (pattern.flags() & Pattern.LITERAL) != 0
                ? new Node.Literal(pattern.pattern())
                : new Parser(pattern).alternatives();
    }

    private Node alternatives() {
        List<Node> alternatives = new ArrayList<>(List.of(run()));
        while (source.startsWith("|", at)) {
            at++;
            alternatives.add(run());
        }
        return alternatives.size() == 1 ? alternatives.get(0) : new Node.Either(alternatives);
    }

    private Node run() {
        List<Node> parts = new ArrayList<>();
        for (skipComments(); at < source.length() && "|)".indexOf(source.charAt(at)) < 0; skipComments()) {
            Matcher quantifier = take(QUANTIFIER);
            if (quantifier != null && !parts.isEmpty()) {
                parts.add(repeat(parts.remove(parts.size() - 1), quantifier));
            } else if (source.startsWith("\\Q", at)) {
                int end = source.indexOf("\\E", at);
                source.substring(at + 2, end < 0 ? source.length() : end)
                        .codePoints()
                        .forEach(c -> parts.add(literal(c)));
                at = end < 0 ? source.length() : end + 2;
            } else if (quantifier == null) {
                parts.add(atom());
            }
        }
        return new Node.Run(parts);
    }

    private static Node repeat(Node part, Matcher quantifier) {
        String sign = quantifier.group(1);
        if (sign != null) {
            return new Node.Repeat(part, sign.equals("+") ? 1 : 0, sign.equals("?") ? 1 : Integer.MAX_VALUE);
        }
        int min = Integer.parseInt(quantifier.group(2));
        String max = quantifier.group(4);
        return new Node.Repeat(
                part, min, max == null ? min : max.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(max));
    }

    private void skipComments() {
        while ((flags & Pattern.COMMENTS) != 0 && at < source.length()) {
            if (source.charAt(at) == '#') {
                int end = source.indexOf('\n', at);
                at = end < 0 ? source.length() : end;
            } else if (Character.isWhitespace(source.charAt(at))) {
                at++;
            } else {
                return;
            }
        }
    }

    private Node atom() {
        int c = source.codePointAt(at);
        if (c == '(') {
            return group(Objects.requireNonNull(take(OPENING)));
        } else if (c == '\\') {
            return escape(Objects.requireNonNull(take(ESCAPE)).group());
        }
        int start = at;
        at += Character.charCount(c);
        if (c == '[') {
            skipClass();
        }
        return c == '[' || c == '.'
                ? anyOf(source.substring(start, at))
                : c == '^' || c == '$' ? Node.NOTHING : literal(c);
    }

    private Node literal(int c) {
        String text = Character.toString(c);
        return (flags & Pattern.CASE_INSENSITIVE) != 0 && Character.isLetter(c) ? anyOf(text) : new Node.Literal(text);
    }

    private Node anyOf(String characterClass) {
        return new Node.AnyOf(Alphabet.of(characterClass, flags));
    }

    /** A bracket that comes first in a class is a member of it. */
    private void skipClass() {
        at += source.startsWith("^", at) ? 1 : 0;
        for (int first = at; at == first || source.charAt(at) != ']'; ) {
            if (source.startsWith("\\Q", at)) {
                at = source.indexOf("\\E", at) + 2;
            } else if (take(ESCAPE) == null && source.charAt(at++) == '[') {
                skipClass();
            }
        }
        at++;
    }

    private Node escape(String escape) {
        char kind = escape.charAt(1);
        if (kind >= '1' && kind <= '9') {
            return new Node.Reference(kind - '0');
        } else if (kind == 'k') {
            return new Node.Reference(names.getOrDefault(escape.substring(3, escape.length() - 1), 0));
        } else if ("bBAGZzE".indexOf(kind) >= 0) {
            return Node.NOTHING;
        }
        return !Character.isLetterOrDigit(kind)
                ? new Node.Literal(escape.substring(1))
                : anyOf(kind == 'R' ? "\\v" : kind == 'X' ? "." : escape);
    }

    private Node group(Matcher opening) {
        int outerFlags = flags;
        if (opening.group(5) != null) {
            flags = (flags | flagsOf(opening.group(3))) & ~flagsOf(opening.group(4));
            if (opening.group(5).equals(")")) {
                return Node.NOTHING;
            }
        }
        int number = opening.group().length() == 1 || opening.group(1) != null ? ++groups : 0;
        if (opening.group(1) != null) {
            names.put(opening.group(1), number);
        }
        Node part = alternatives();
        at++;
        flags = outerFlags;
        return opening.group(2) != null ? Node.NOTHING : number > 0 ? new Node.Group(number, part) : part;
    }

    /** Each flag's bit is its place among the letters. */
    private static int flagsOf(@Nullable String letters) {
        return letters == null
                ? 0
                : letters.chars()
                        .map(FLAG_LETTERS::indexOf)
                        .filter(bit -> bit >= 0)
                        .map(bit -> 1 << bit)
                        .reduce(0, (a, b) -> a | b);
    }

    private @Nullable Matcher take(Pattern token) {
        Matcher matcher = token.matcher(source).region(at, source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }
}
