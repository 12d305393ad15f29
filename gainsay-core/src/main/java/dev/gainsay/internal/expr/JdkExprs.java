package dev.gainsay.internal.expr;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Currency;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The expressions of the JDK's immutable values. */
final class JdkExprs {
    /** These read back what they print. */
    private static final Set<Class<?>> PARSED = Set.of(
            Duration.class,
            Instant.class,
            LocalDate.class,
            LocalDateTime.class,
            LocalTime.class,
            MonthDay.class,
            OffsetDateTime.class,
            OffsetTime.class,
            Period.class,
            ZonedDateTime.class);

    private JdkExprs() {}

    /** Null if the value is of none of these types. */
    static @Nullable Expr of(Object value) {
        Class<?> type = value.getClass();
        if (PARSED.contains(type)) {
            return Expr.Call.of(Members.method(type, "parse", CharSequence.class), text(value));
        } else if (value instanceof BigInteger number && number.bitLength() < Long.SIZE) {
            return call(BigInteger.class, "valueOf", number.longValue());
        } else if (type == BigInteger.class || type == BigDecimal.class || type == StringBuilder.class) {
            return Expr.Call.of(Members.constructor(type, String.class), text(value));
        } else if (value instanceof Year year) {
            return call(type, "of", year.getValue());
        } else if (value instanceof YearMonth month) {
            return call(type, "of", month.getYear(), month.getMonthValue());
        } else if (value instanceof ZoneId) {
            return call(value instanceof ZoneOffset ? type : ZoneId.class, "of", value.toString());
        } else if (value instanceof UUID) {
            return call(type, "fromString", value.toString());
        } else if (value instanceof Locale locale) {
            return call(type, "forLanguageTag", locale.toLanguageTag());
        } else if (value instanceof Currency) {
            return call(type, "getInstance", value.toString());
        } else if (value instanceof Charset charset) {
            return call(Charset.class, "forName", charset.name());
        } else if (value instanceof java.net.URI) {
            return call(type, "create", value.toString());
        } else if (value instanceof OptionalInt optional) {
            return optional.isEmpty() ? call(type, "empty") : call(type, "of", optional.getAsInt());
        } else if (value instanceof OptionalLong optional) {
            return optional.isEmpty() ? call(type, "empty") : call(type, "of", optional.getAsLong());
        } else if (value instanceof OptionalDouble optional) {
            return optional.isEmpty() ? call(type, "empty") : call(type, "of", optional.getAsDouble());
        }
        return null;
    }

    private static Expr text(Object value) {
        return new Expr.Literal(value.toString(), String.class);
    }

    private static Expr call(Class<?> owner, String name, Object... literals) {
        Class<?>[] types = Stream.of(literals)
                .map(literal -> Members.unboxed(literal.getClass()))
                .toArray(Class<?>[]::new);
        Expr[] arguments = new Expr[literals.length];
        Arrays.setAll(arguments, i -> new Expr.Literal(literals[i], types[i]));
        return Expr.Call.of(Members.method(owner, name, types), arguments);
    }
}
