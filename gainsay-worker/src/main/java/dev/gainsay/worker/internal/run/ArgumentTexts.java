package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells what a stub is passed so that it can be compared between the sides, with none of their code run. */
final class ArgumentTexts {
    private static final int DEEPEST = 6;
    private static final int MOST_ELEMENTS = 20;
    private static final int MOST_OBJECTS = 100;
    private static final String UNSPELT = "object";

    /** Fields with these values are left out, so that an object is spelt alike when its class has gained one. */
    private static final Set<String> UNSET = Set.of("null", "0", "0.0", "false", "", "[]", UNSPELT);

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return SharedApi.ancestors(type).stream()
                    .filter(ancestor -> !SharedApi.isJdk(ancestor))
                    .flatMap(ancestor -> Stream.of(ancestor.getDeclaredFields()))
                    .filter(field -> !Members.isStatic(field) && !field.isSynthetic() && field.trySetAccessible())
                    .toList();
        }
    };

    private int objects;

    private ArgumentTexts() {}

    static String of(@Nullable Object value) {
        try {
            return new ArgumentTexts().spell(value, 0);
        } catch (IllegalAccessException | RuntimeException | LinkageError unreadable) {
            return UNSPELT;
        }
    }

    private String spell(@Nullable Object value, int depth) throws IllegalAccessException {
        if (value == null) {
            return "null";
        }
        Class<?> type = value.getClass();
        if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (SharedApi.isJdk(type) && isValue(value)) {
            return value.toString();
        } else if (depth == DEEPEST || objects++ > MOST_OBJECTS || Proxy.isProxyClass(type) || type.isSynthetic()) {
            return UNSPELT;
        } else if (value instanceof Object[] all) {
            return elements(Arrays.asList(all), true, depth);
        } else if (value instanceof Optional<?> optional) {
            return elements(optional.stream().toList(), true, depth);
        } else if (!SharedApi.isJdk(type)) {
            return fields(value, depth);
        } else if (type.getName().startsWith("java.util.Collections$Unmodifiable")) {
            // It may be a view of one of the code's own.
            return UNSPELT;
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return spell(entry.getKey(), depth) + "=" + spell(entry.getValue(), depth);
        } else if (value instanceof Map<?, ?> map) {
            return elements(map.entrySet(), false, depth);
        }
        // A list that is itself an argument is mostly one of keys.
        return value instanceof Collection<?> all ? elements(all, all instanceof List && depth > 0, depth) : UNSPELT;
    }

    private static boolean isValue(Object value) {
        return value instanceof Comparable
                || value instanceof Class
                || value instanceof Locale
                || value instanceof TemporalAmount;
    }

    private String elements(Collection<?> all, boolean ordered, int depth) throws IllegalAccessException {
        Stream.Builder<String> texts = Stream.builder();
        for (Object element : all.stream().limit(MOST_ELEMENTS).toList()) {
            texts.add(spell(element, depth + 1));
        }
        return (ordered ? texts.build() : texts.build().sorted()).collect(Collectors.joining(", ", "[", "]"));
    }

    private String fields(Object value, int depth) throws IllegalAccessException {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        for (Field field : FIELDS.get(value.getClass())) {
            String held = spell(field.get(value), depth + 1);
            if (!UNSET.contains(held)) {
                text.add(held);
            }
        }
        return text.toString();
    }
}
