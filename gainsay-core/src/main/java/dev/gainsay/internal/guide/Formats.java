package dev.gainsay.internal.guide;

import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.expr.NameGuesses.TextFormat;
import dev.gainsay.internal.tape.Chance;
import java.net.URL;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes small texts in the formats that programs commonly parse, which random characters almost never are. */
final class Formats {
    private static final List<TextFormat> ALL = List.of(TextFormat.values());
    private static final List<String> TAGS =
            List.of("a", "b", "p", "div", "span", "br", "li", "table", "td", "pre", "script");

    private final Vocabulary vocabulary;
    private final List<TextFormat> mentioned = new ArrayList<>();

    Formats(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
    }

    void mention(String names) {
        mentioned.addAll(NameGuesses.formatsIn(names));
    }

    /** One text in this many is formatted. */
    int odds() {
        return mentioned.isEmpty() ? 8 : 3;
    }

    String text(Chance chance) {
        return switch (chance.among(mentioned.isEmpty() || chance.oneIn(4) ? ALL : mentioned)) {
            case NUMBER ->
                maybe(chance, one(chance, "-", "+", "0x", "0"))
                        + integer(chance)
                        + maybe(chance, "." + integer(chance))
                        + maybe(chance, one(chance, "e1", "E-9", "L", "f", "d", "%"));
            case URL ->
                one(chance, "http", "https", "ftp", "file") + "://" + maybe(chance, word(chance) + "@") + host(chance)
                        + maybe(chance, ":" + integer(chance)) + maybe(chance, "/" + path(chance))
                        + maybe(chance, "?" + word(chance) + "=" + word(chance)) + maybe(chance, "#" + word(chance));
            case EMAIL -> word(chance) + "@" + host(chance);
            case PATH -> maybe(chance, one(chance, "/", "C:\\", "~", "../", "//")) + path(chance);
            case DATE -> date(chance);
            case VERSION ->
                join(chance, ".", 2 + chance.below(3), () -> integer(chance)) + maybe(chance, "-" + word(chance));
            case WORDS -> join(chance, one(chance, " ", " ", "\n", "_", "-"), 2 + chance.below(3), () -> word(chance));
            case PAIRS ->
                join(
                        chance,
                        one(chance, ",", "&", ";", "\n"),
                        1 + chance.below(3),
                        () -> word(chance) + one(chance, "=", ": ", ",") + word(chance));
            case JSON -> json(chance, 2);
            case MARKUP -> markup(chance, 2);
        };
    }

    private String date(Chance chance) {
        String day = LocalDate.ofEpochDay(chance.below(25_000)).toString();
        String time = LocalTime.ofSecondOfDay(chance.below(86_400)).toString();
        return one(
                chance,
                day,
                day,
                time,
                day + "T" + time,
                day + "T" + time + "Z",
                "PT" + integer(chance) + "S",
                "yyyy-MM-dd");
    }

    private String json(Chance chance, int depth) {
        return switch (chance.below(depth == 0 ? 3 : 6)) {
            case 0 -> maybe(chance, "-") + integer(chance) + maybe(chance, ".5");
            case 1 -> '"' + word(chance) + '"';
            case 2 -> one(chance, "true", "false", "null");
            case 3 -> "[" + join(chance, ",", chance.below(3), () -> json(chance, depth - 1)) + "]";
            default ->
                "{" + join(chance, ",", chance.below(3), () -> '"' + word(chance) + "\":" + json(chance, depth - 1))
                        + "}";
        };
    }

    private String markup(Chance chance, int depth) {
        return join(chance, "", 1 + chance.below(2), () -> {
            if (depth == 0 || chance.oneIn(4)) {
                return chance.oneIn(8) ? one(chance, "&amp;", "<!--a-->", " ", "\n") : word(chance);
            }
            String tag = chance.oneIn(4) ? word(chance) : chance.among(TAGS);
            String attribute =
                    maybe(chance, " " + one(chance, "id", "class", "href", word(chance)) + "=\"" + word(chance) + '"');
            return "<" + tag + attribute + ">" + markup(chance, depth - 1) + "</" + tag + ">";
        });
    }

    private String host(Chance chance) {
        return word(chance) + "." + one(chance, "com", "org", word(chance));
    }

    private String path(Chance chance) {
        return join(chance, "/", 1 + chance.below(3), () -> one(chance, word(chance), word(chance), "..", "."))
                + maybe(chance, "." + word(chance));
    }

    private String integer(Chance chance) {
        long value = chance.oneIn(2) ? chance.below(13) : (1L << chance.early(63)) - chance.below(2);
        return Long.toString(vocabulary.integer(chance, value));
    }

    private String word(Chance chance) {
        if (chance.oneIn(16)) {
            return chance.among(AwkwardTexts.ALL);
        }
        return chance.oneIn(3) ? vocabulary.word(chance) : one(chance, "a", "b", "c", "ab", "A");
    }

    private static String maybe(Chance chance, String text) {
        return chance.oneIn(3) ? text : "";
    }

    private static String one(Chance chance, String... options) {
        return options[chance.below(options.length)];
    }

    private static String join(Chance chance, String separator, int count, Supplier<String> part) {
        return Stream.generate(part).limit(chance.oneIn(16) ? count + 3 : count).collect(Collectors.joining(separator));
    }
}
