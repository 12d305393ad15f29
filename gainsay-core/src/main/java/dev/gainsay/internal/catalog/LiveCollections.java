package dev.gainsay.internal.catalog;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Optional;

/** Finds the collections that a bean hands out to be filled, as JAXB's classes do: {@code order.getLines().add(line)}. */
final class LiveCollections {
    private LiveCollections() {}

    /** Empty where the getter gives a copy or a view, or where the class starts the collection with elements of its own. */
    static Optional<Method> getter(Class<?> bean, Field field) {
        if (!Collection.class.isAssignableFrom(field.getType())) {
            return Optional.empty();
        }
        return Setters.methods(bean)
                .filter(method -> FieldShapes.isGetter(method, field) && isLive(bean, method, field))
                .findFirst();
    }

    /** The JDK's collections that cannot be changed are all of classes that are not public. */
    private static boolean isLive(Class<?> bean, Method getter, Field field) {
        try {
            Constructor<?> empty = bean.getDeclaredConstructor();
            if (!empty.trySetAccessible() || !getter.trySetAccessible() || !field.trySetAccessible()) {
                return false;
            }
            Object sample = empty.newInstance();
            Object given = getter.invoke(sample);
            return given == field.get(sample)
                    && given instanceof Collection<?> elements
                    && elements.isEmpty()
                    && Modifier.isPublic(given.getClass().getModifiers());
        } catch (ReflectiveOperationException noBean) {
            return false;
        }
    }
}
