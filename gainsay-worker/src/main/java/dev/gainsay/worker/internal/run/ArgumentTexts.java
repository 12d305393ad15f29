package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells what a stub is passed so that it can be compared between the sides, with none of their code run. */
final class ArgumentTexts {
    private static final int DEEPEST = 4;
    private static final int MOST_ELEMENTS = 20;

    private ArgumentTexts() {}

    /** The code's own objects are all alike: a stub's answer can depend on those. */
    static String of(@Nullable Object value, SharedApi api) {
        return of(value, api, 0);
    }

    private static String of(@Nullable Object value, SharedApi api, int depth) {
        if (value == null) {
            return "null";
        }
        Class<?> type = value.getClass();
        if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (SharedApi.isJdk(type)
                && (value instanceof Comparable || value instanceof Class || value instanceof Locale)) {
            return value.toString();
        } else if (depth < DEEPEST && value instanceof Object[] all) {
            return Stream.of(all)
                    .limit(MOST_ELEMENTS)
                    .map(element -> of(element, api, depth + 1))
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (depth < DEEPEST && isPlainCollection(type) && value instanceof Collection<?> all) {
            return all.stream()
                    .limit(MOST_ELEMENTS)
                    .map(element -> of(element, api, depth + 1))
                    .sorted()
                    .collect(Collectors.joining(", ", "[", "]"));
        }
        return depth < DEEPEST && api.isOfLibrary(type) && !Proxy.isProxyClass(type) && !type.isSynthetic()
                ? fields(value, api, depth)
                : "object";
    }

    /** Unlike a view, which may be of one of the code's own. */
    private static boolean isPlainCollection(Class<?> type) {
        return SharedApi.isJdk(type) && !type.getName().startsWith("java.util.Collections$Unmodifiable");
    }

    private static String fields(Object value, SharedApi api, int depth) {
        StringJoiner text = new StringJoiner(", ", "(", ")");
        try {
            for (Field field : SharedApi.ancestors(value.getClass()).stream()
                    .filter(type -> !SharedApi.isJdk(type))
                    .flatMap(type -> Stream.of(type.getDeclaredFields()))
                    .filter(each -> !Members.isStatic(each) && each.trySetAccessible())
                    .limit(MOST_ELEMENTS)
                    .toList()) {
                text.add(field.getName() + "=" + of(field.get(value), api, depth + 1));
            }
        } catch (IllegalAccessException | LinkageError unreadable) {
            return "object";
        }
        return text.toString();
    }
}
