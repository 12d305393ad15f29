package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses.Lookup;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the objects that a stub has found the values that they were looked up by, as {@code findById(7)} implies. */
final class LookupKeys {
    private LookupKeys() {}

    static void write(Lookup lookup, @Nullable Object[] arguments, @Nullable Object found) {
        if (found instanceof Optional<?> optional) {
            write(lookup, arguments, optional.orElse(null));
        } else if (found instanceof Collection<?> all && SharedApi.isJdk(all.getClass())) {
            all.forEach(each -> write(lookup, arguments, each));
        } else if (found != null) {
            List<String> criteria = lookup.criteria();
            int skipped = criteria.size() - arguments.length;
            for (int i = 0; skipped >= 0 && i < arguments.length; i++) {
                write(found, criteria.get(skipped + i).replace(" ", ""), arguments[i]);
            }
        }
    }

    private static void write(Object found, String name, @Nullable Object value) {
        try {
            List<Field> fields = SharedApi.ancestors(found.getClass()).stream()
                    .filter(type -> !SharedApi.isJdk(type))
                    .flatMap(type -> Stream.of(type.getDeclaredFields()))
                    .filter(field -> field.getName().equalsIgnoreCase(name) && !Members.isStatic(field))
                    .toList();
            for (Field field : fields) {
                field.setAccessible(true);
                field.set(found, value);
            }
        } catch (IllegalAccessException | IllegalArgumentException | LinkageError unfit) {
            // A record's field, or one of another type, stays as it was drawn.
        }
    }
}
