package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Shape;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * A method of one parameter, a public field or the getter of a {@linkplain LiveCollections live collection}, by which a
 * builder or a bean is given a value.
 *
 * @param argument for {@link Use#EACH}, the list of all the elements
 * @param field the field that it fills in the finished value, if one is known
 */
record Setter(
        Member member, Shape argument, Use use, @Nullable Field field) {
    /** How often it is called. */
    enum Use {
        ONCE,
        /** It could otherwise go on for ever, or it adds to something unknown. */
        AT_MOST_ONCE,
        /** It adds one element to its field. */
        EACH
    }

    boolean isGetter() {
        return member instanceof Method method && method.getParameterCount() == 0;
    }
}
