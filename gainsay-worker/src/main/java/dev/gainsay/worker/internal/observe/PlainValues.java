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
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hashes, by content and to 63 bits, the values that an example can return as they are: the JDK's values, and its containers of them. */
final class PlainValues {
    /** Stands for the hash of what is not plain. */
    static final long NOT = Long.MIN_VALUE;

    private static final int MAX_NESTED = 4096;
    private static final int MAX_DEPTH = 4;
    private static final List<Class<?>> PRINTABLE = List.of(
            Number.class,
            Boolean.class,
            Character.class,
            UUID.class,
            Locale.class,
            Charset.class,
            java.util.Currency.class,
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

    /** Text that shows an identity hash or the name that the JVM gave a lambda. */
    private static final Pattern IDENTITY = Pattern.compile("[\\w;]@[0-9a-f]{5,8}\\b|\\$\\$Lambda");

    /** The hashes of some elements: one that ignores their order, and one that does not. */
    record Hashes(long unordered, long ordered) {}

    private PlainValues() {}

    /** The hash of a value that holds no other, or {@link #NOT}. */
    static long scalar(Object value) {
        if (value instanceof String text) {
            return text(text);
        } else if (value instanceof Integer number) {
            return pair(1, number);
        } else if (value instanceof Boolean truth) {
            return pair(2, truth ? 1 : 0);
        } else if (value instanceof Long number) {
            return pair(3, number);
        } else if (value instanceof Double number) {
            return pair(4, Double.doubleToLongBits(number));
        }
        Class<?> type = value.getClass();
        if (type.isArray() && type.getComponentType().isPrimitive()) {
            return primitives(value);
        } else if (value instanceof BigDecimal number) {
            return pair(primitives(number.unscaledValue().toByteArray()), number.scale());
        } else if (value instanceof BigInteger number) {
            return pair(5, primitives(number.toByteArray()));
        }
        return IS_PRINTABLE.get(type)
                ? pair(value instanceof Number ? type.getName().hashCode() : 6, text(value.toString()))
                : NOT;
    }

    static long text(String text) {
        long hash = text.length();
        for (int i = 0; i < text.length(); i++) {
            hash = fold(hash, text.charAt(i));
        }
        return pair(7, hash);
    }

    static boolean showsIdentity(String text) {
        return (text.indexOf('@') >= 0 || text.indexOf('$') >= 0)
                && IDENTITY.matcher(text).find();
    }

    private static long primitives(Object array) {
        IntToLongFunction elements = bits(array);
        int length = Array.getLength(array);
        long hash = length;
        for (int i = 0; i < length; i++) {
            hash = fold(hash, elements.applyAsLong(i));
        }
        return pair(8, hash);
    }

    private static IntToLongFunction bits(Object array) {
        if (array instanceof byte[] bytes) {
            return i -> bytes[i];
        } else if (array instanceof char[] chars) {
            return i -> chars[i];
        } else if (array instanceof short[] shorts) {
            return i -> shorts[i];
        } else if (array instanceof int[] ints) {
            return i -> ints[i];
        } else if (array instanceof long[] longs) {
            return i -> Chance.mix(longs[i]);
        } else if (array instanceof float[] floats) {
            return i -> Float.floatToIntBits(floats[i]);
        } else if (array instanceof double[] doubles) {
            return i -> Chance.mix(Double.doubleToLongBits(doubles[i]));
        }
        return i -> ((boolean[]) array)[i] ? 1 : 0;
    }

    /** Cheaper than a full mix. The shift keeps it from being a polynomial, for which "Aa" and "BB" have their like. */
    private static long fold(long hash, long next) {
        long product = (hash + next + 1) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }

    /** Always odd, and so never {@link #NOT}. */
    private static long pair(long first, long second) {
        return Chance.mix(fold(first, 0) + second) | 1;
    }

    /** Null if any element is not plain. */
    static @Nullable Hashes elements(Iterable<?> elements, int depth) {
        long unordered = 0;
        long ordered = 0;
        for (Object element : elements) {
            long hash = nested(element, depth);
            if (hash == NOT) {
                return null;
            }
            unordered += hash;
            ordered = fold(ordered, hash);
        }
        return new Hashes(unordered, ordered);
    }

    private static long nested(@Nullable Object value, int depth) {
        long hash = value == null ? pair(9, 0) : scalar(value);
        if (hash != NOT || value == null || depth > MAX_DEPTH || !SharedApi.isJdk(value.getClass())) {
            return hash;
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return nested(Arrays.asList(entry.getKey(), entry.getValue()), depth);
        } else if (!isContainer(value)) {
            return NOT;
        }
        Collection<?> parts = parts(value);
        Hashes hashes = parts.size() > MAX_NESTED ? null : elements(parts, depth + 1);
        if (hashes == null) {
            return NOT;
        }
        return pair(10, parts instanceof List ? hashes.ordered() : hashes.unordered());
    }

    static boolean isContainer(@Nullable Object value) {
        return value instanceof Collection
                || value instanceof Map
                || value instanceof Object[]
                || value instanceof Optional;
    }

    /** What a container holds. */
    static Collection<?> parts(Object container) {
        if (container instanceof Collection<?> collection) {
            return collection;
        } else if (container instanceof Object[] array) {
            return Arrays.asList(array);
        }
        return container instanceof Map<?, ?> map
                ? map.entrySet()
                : ((Optional<?>) container).stream().toList();
    }
}
