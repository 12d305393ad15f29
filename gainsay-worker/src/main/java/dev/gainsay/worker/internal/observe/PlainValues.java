package dev.gainsay.worker.internal.observe;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.io.File;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hashes the values that an example can return as they are: the JDK's values, and its containers of them. */
final class PlainValues {
    /** Stands for the hash of what is not plain. */
    static final long NOT = Long.MIN_VALUE;

    static final int MAX_ELEMENTS = 4096;
    private static final int MAX_DEPTH = 4;
    private static final List<Class<?>> PRINTABLE = List.of(
            Number.class,
            Boolean.class,
            Character.class,
            UUID.class,
            Locale.class,
            Charset.class,
            java.util.Currency.class,
            Pattern.class,
            File.class,
            Path.class,
            URI.class,
            URL.class,
            BitSet.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            AtomicBoolean.class,
            MathContext.class,
            IntSummaryStatistics.class,
            LongSummaryStatistics.class,
            DoubleSummaryStatistics.class,
            Enum.class,
            java.time.temporal.TemporalAccessor.class,
            java.time.temporal.TemporalAmount.class,
            ZoneId.class,
            Class.class);
    private static final ClassValue<Boolean> IS_PRINTABLE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return SharedApi.isJdk(type) && PRINTABLE.stream().anyMatch(printable -> printable.isAssignableFrom(type));
        }
    };

    private PlainValues() {}

    /** The hash of a value that holds no other, or {@link #NOT}. */
    static long scalar(Object value) {
        if (value instanceof String text) {
            return text(text);
        } else if (value instanceof Integer number) {
            return number;
        } else if (value instanceof Boolean truth) {
            return truth ? 0x7777777777L : 0x6666666666L;
        } else if (value instanceof Long number) {
            return Chance.mix(number + 2) | 1;
        } else if (value instanceof Double number) {
            return Chance.mix(Double.doubleToLongBits(number) + 3) | 1;
        }
        Class<?> type = value.getClass();
        if (type.isArray() && type.getComponentType().isPrimitive()) {
            return Chance.mix(((long) Array.getLength(value) << 32) + Arrays.deepHashCode(new Object[] {value})) | 1;
        } else if (value instanceof BigDecimal number) {
            return number.hashCode() + 0x5555555555L;
        } else if (value instanceof BigInteger number) {
            return number.hashCode() + 0x4444444444L;
        }
        return IS_PRINTABLE.get(type)
                ? text(value.toString())
                        + (value instanceof Number ? type.getName().hashCode() : 1)
                : NOT;
    }

    static long text(String text) {
        return ((text.length() + 1L) << 40) + text.hashCode();
    }

    /** The hashes of some elements: one that ignores their order and one that does not. Null if any is not plain. */
    static long @Nullable [] elements(Iterable<?> elements, int depth) {
        long[] hashes = new long[2];
        for (Object element : elements) {
            long hash = nested(element, depth);
            if (hash == NOT) {
                return null;
            }
            hashes[0] += Chance.mix(hash + 1);
            hashes[1] = Chance.mix(hashes[1] + hash + 1);
        }
        return hashes;
    }

    private static long nested(@Nullable Object value, int depth) {
        long hash = value == null ? 0x3333333333L : scalar(value);
        if (hash != NOT || value == null || depth > MAX_DEPTH || !SharedApi.isJdk(value.getClass())) {
            return hash;
        }
        Collection<?> parts =
                value instanceof Map.Entry<?, ?> entry ? Arrays.asList(entry.getKey(), entry.getValue()) : parts(value);
        long[] hashes = parts == null || parts.size() > MAX_ELEMENTS ? null : elements(parts, depth + 1);
        return hashes == null ? NOT : hashes[parts instanceof List ? 1 : 0] | 1;
    }

    /** What a container holds, or null for anything else. */
    static @Nullable Collection<?> parts(Object value) {
        if (value instanceof Collection<?> collection) {
            return collection;
        } else if (value instanceof Object[] array) {
            return Arrays.asList(array);
        }
        return value instanceof Map<?, ?> map
                ? map.entrySet()
                : value instanceof Optional<?> optional ? optional.stream().toList() : null;
    }
}
