package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The plans for the JDK's immutable values beyond primitives and strings. */
final class JdkValues {
    /** Locales that differ in case mapping, digits, separators and the first day of the week. */
    private static final List<String> LOCALES = List.of(
            "und", "en", "en-US", "en-GB", "de-DE", "fr-FR", "tr-TR", "ja-JP", "ar-EG", "hi-IN", "de-CH", "lt-LT",
            "th-TH");

    /** Currencies of two, no and three decimal places. */
    private static final List<String> CURRENCIES = List.of("USD", "EUR", "GBP", "JPY", "CHF", "KWD");

    private static final List<String> CHARSETS =
            List.of("UTF-8", "US-ASCII", "ISO-8859-1", "UTF-16", "UTF-16BE", "UTF-16LE");

    private JdkValues() {}

    static @Nullable Plan<?> plan(Class<?> type) {
        if (type.getPackageName().equals("java.time") && !type.isArray()) {
            return Times.plan(type);
        }
        return switch (type.getName()) {
            case "java.math.BigInteger" -> BigNumbers.integers(null, null);
            case "java.math.BigDecimal" -> BigNumbers.decimals(null, null, -1);
            case "java.util.UUID" -> DirectValue.spanned(UUID.class, JdkValues::id);
            case "java.util.Locale" -> named(Locale.class, LOCALES, Locale::forLanguageTag);
            case "java.util.Currency" -> named(Currency.class, CURRENCIES, Currency::getInstance);
            case "java.nio.charset.Charset" -> named(Charset.class, CHARSETS, Charset::forName);
            case "java.util.OptionalInt" -> optional(type, int.class);
            case "java.util.OptionalLong" -> optional(type, long.class);
            case "java.util.OptionalDouble" -> optional(type, double.class);
            case "java.util.Date" ->
                MadeValue.of(
                        Members.method(type, "from", Instant.class), Objects.requireNonNull(Times.plan(Instant.class)));
            case "java.util.TimeZone" ->
                MadeValue.of(
                        Members.method(type, "getTimeZone", ZoneId.class),
                        Objects.requireNonNull(Times.plan(ZoneId.class)));
            default -> null;
        };
    }

    private static UUID id(Tape tape) {
        UUID wanted = tape.wanted(UUID.class);
        return wanted == null
                ? new UUID(bits(tape), bits(tape))
                : new UUID(
                        tape.decided(Long.MIN_VALUE, Long.MAX_VALUE, wanted.getMostSignificantBits()),
                        tape.decided(Long.MIN_VALUE, Long.MAX_VALUE, wanted.getLeastSignificantBits()));
    }

    private static long bits(Tape tape) {
        Chance chance = tape.chance();
        return tape.integer(Long.MIN_VALUE, Long.MAX_VALUE, chance == null || chance.oneIn(16) ? 0 : chance.bits());
    }

    private static <T> Plan<T> named(Class<T> type, List<String> names, Function<String, T> byName) {
        return DirectValue.spanned(type, tape -> {
            tape.notePartial();
            return byName.apply(names.get(tape.pick(names.size())));
        });
    }

    private static Plan<?> optional(Class<?> type, Class<?> primitive) {
        return new OneOf<>(
                Span.label(type.getName()),
                List.of(
                        MadeValue.of(Members.method(type, "empty")),
                        MadeValue.of(
                                Members.method(type, "of", primitive),
                                Objects.requireNonNull(Scalars.plan(primitive)))),
                new Weights(1, 3));
    }
}
