package dev.gainsay.junit.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.trial.Abort;
import dev.gainsay.internal.trial.Frames;
import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.TestInstanceFactory;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Makes the instances of the test's class, and of those around it, anew for each try. Extensions prepared only Jupiter's
 * own, on which no try runs, so what they put there is handed on.
 */
final class FreshInstances {
    private static final Set<String> INERT =
            Set.of("Nullable", "NonNull", "Nonnull", "NotNull", "Deprecated", "AutoClose");

    /** How many fields deep an object that an initialiser made may hold one that is handed on. */
    private static final int REACH = 3;

    /** Jupiter has made sure that a test class has just one. */
    private static final ClassValue<Constructor<?>> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            Constructor<?> only = Stream.of(type.getDeclaredConstructors())
                    .filter(constructor -> !constructor.isSynthetic())
                    .findFirst()
                    .orElseThrow();
            only.setAccessible(true);
            return only;
        }
    };

    /**
     * One of Jupiter's instances.
     *
     * @param shared whether its lifecycle is {@code PER_CLASS}
     * @param managed the fields that an annotation gives to an extension, such as {@code @RegisterExtension}
     * @param injected the others that hold something. An extension put it there, if a new instance has nothing
     */
    private record Original(
            Object instance, boolean shared, List<Field> managed, List<Field> injected, List<Field> closed) {}

    private record Request(Class<?> getTestClass, Optional<Object> getOuterInstance)
            implements TestInstanceFactoryContext {}

    private final ExtensionContext context;
    private final @Nullable TestInstanceFactory factory;
    private final List<Original> originals = new ArrayList<>();

    /** If {@code mockitoRuns}, it fills its own fields in each try. */
    FreshInstances(ExtensionContext context, List<Extension> extensions, boolean mockitoRuns)
            throws IllegalAccessException {
        this.context = context;
        factory = extensions.stream()
                .filter(TestInstanceFactory.class::isInstance)
                .map(TestInstanceFactory.class::cast)
                .findFirst()
                .orElse(null);
        for (Object instance : context.getRequiredTestInstances().getAllInstances()) {
            Original original = new Original(
                    instance, isShared(instance, context), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            for (Field field : fields(instance.getClass())) {
                if (AnnotationSupport.isAnnotated(field, AutoClose.class)) {
                    original.closed().add(field);
                }
                if (!(mockitoRuns && Lifecycle.isMockitos(field)) && !isUnset(field, instance)) {
                    (isManaged(field) ? original.managed() : original.injected()).add(field);
                }
            }
            originals.add(original);
        }
    }

    /** Instances without fields have nothing to keep from one try to the next. */
    static boolean areNeeded(ExtensionContext context) {
        return context.getRequiredTestInstances().getAllInstances().stream()
                .anyMatch(instance -> !isShared(instance, context)
                        && !fields(instance.getClass()).isEmpty());
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isShared(Object instance, ExtensionContext context) {
        return Stream.iterate(
                        context.getParent(),
                        Optional::isPresent,
                        outer -> outer.orElseThrow().getParent())
                .anyMatch(outer ->
                        outer.flatMap(ExtensionContext::getTestInstance).orElse(null) == instance);
    }

    private static List<Field> fields(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Stream.of(each.getDeclaredFields()))
                .filter(field -> !Members.isStatic(field) && !field.isSynthetic() && field.trySetAccessible())
                .toList();
    }

    private static boolean isManaged(Field field) {
        return Stream.of(field.getAnnotations())
                .map(Annotation::annotationType)
                .anyMatch(type -> !INERT.contains(type.getSimpleName())
                        && !type.getPackageName().equals("org.mockito"));
    }

    private static boolean isUnset(Field field, Object instance) throws IllegalAccessException {
        Object value = field.get(instance);
        return value == null
                || (field.getType().isPrimitive() && value.equals(Array.get(Array.newInstance(field.getType(), 1), 0)));
    }

    /** From the outermost in. It throws what a constructor throws. */
    List<Object> make() throws Throwable {
        List<Object> made = new ArrayList<>();
        Object outer = null;
        for (Original original : originals) {
            outer = original.shared()
                    ? original.instance()
                    : handOn(original, construct(original.instance().getClass(), outer));
            made.add(outer);
        }
        return made;
    }

    private Object construct(Class<?> type, @Nullable Object outer) throws Throwable {
        if (factory != null) {
            Class<?> declared =
                    type.isInstance(context.getRequiredTestInstance()) ? context.getRequiredTestClass() : type;
            return factory.createTestInstance(new Request(declared, Optional.ofNullable(outer)), context);
        }
        Constructor<?> constructor = CONSTRUCTORS.get(type);
        try {
            if (constructor.getParameterCount() > (outer == null ? 0 : 1)) {
                return context.getExecutableInvoker().invoke(constructor, outer);
            }
            return outer == null ? constructor.newInstance() : constructor.newInstance(outer);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        } catch (ParameterResolutionException e) {
            throw new Abort(new BadInput(
                    "Cannot make a new " + type.getSimpleName() + " for each try: " + e.getMessage()
                            + " To share one, mark the class @TestInstance(PER_CLASS).",
                    e));
        }
    }

    private static Object handOn(Original original, Object fresh) throws IllegalAccessException {
        IdentityHashMap<Object, Object> replaced = new IdentityHashMap<>();
        for (Field field : original.managed()) {
            Object own = field.get(fresh);
            if (own != null && !field.getType().isPrimitive() && !(own instanceof String)) {
                replaced.put(own, field.get(original.instance()));
            }
            field.set(fresh, field.get(original.instance()));
        }
        if (!replaced.isEmpty()) {
            redirect(fresh, replaced, REACH);
        }
        for (Field field : original.injected()) {
            if (isUnset(field, fresh)) {
                field.set(fresh, field.get(original.instance()));
            }
        }
        return fresh;
    }

    /** In {@code Client client = new Client(server)}, the client is to have the server that its extension started. */
    private static void redirect(Object holder, IdentityHashMap<Object, Object> replaced, int reach)
            throws IllegalAccessException {
        Class<?> type = holder.getClass();
        if (reach == 0 || !Frames.isUsers(type.getName())) {
            return;
        }
        for (Field field : fields(type)) {
            Object value = field.get(holder);
            if (replaced.containsKey(value) && !type.isRecord() && !type.isHidden()) {
                field.set(holder, replaced.get(value));
            } else if (value != null && !replaced.containsValue(value)) {
                redirect(value, replaced, reach - 1);
            }
        }
    }

    boolean closesAny() {
        return originals.stream().anyMatch(original -> !original.closed().isEmpty());
    }

    /** Closes what a try's own {@code @AutoClose} fields hold. Jupiter closes what was handed on. */
    @SuppressWarnings("ReferenceEquality")
    void close(List<Object> instances) throws IllegalAccessException {
        for (int i = instances.size() - 1; i >= 0; i--) {
            for (Field field : originals.get(i).closed()) {
                Object value = field.get(instances.get(i));
                if (value != null && value != field.get(originals.get(i).instance())) {
                    String name = AnnotationSupport.findAnnotation(field, AutoClose.class)
                            .orElseThrow()
                            .value()
                            .strip();
                    // The declared type comes first, since the value's own class may be closed, as an executor's is.
                    ReflectionSupport.invokeMethod(
                            ReflectionSupport.findMethod(field.getType(), name)
                                    .or(() -> ReflectionSupport.findMethod(value.getClass(), name))
                                    .orElseThrow(() -> new IllegalStateException(
                                            "Cannot @AutoClose " + field + ": it has no " + name + "().")),
                            value);
                }
            }
        }
    }
}
