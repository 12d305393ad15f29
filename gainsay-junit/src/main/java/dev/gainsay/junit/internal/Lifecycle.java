package dev.gainsay.junit.internal;

import dev.gainsay.internal.trial.Abort;
import dev.gainsay.internal.trial.Attempt;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Gives each try what Jupiter gives a test. There is one test instance for all tries, so its fields outlive them. */
public final class Lifecycle {
    private static final Object[] NONE = new Object[0];

    /** A parameter or field of the test, and a way to get its value. */
    record Slot(AnnotatedElement declaration, Callable<@Nullable Object> value) {
        boolean has(String annotation) {
            return Stream.of(declaration.getAnnotations())
                    .anyMatch(each -> each.annotationType().getName().equals(annotation));
        }
    }

    /** A method that runs before or after a try. */
    private interface Step {
        void run() throws Throwable;
    }

    private final ExtensionContext context;
    private final List<Step> before = new ArrayList<>();
    private final List<Step> after = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private final List<Fixture> fixtures = new ArrayList<>();
    private boolean bare;

    public Lifecycle(ExtensionContext context) {
        this.context = context;
    }

    /** Takes a {@code @BeforeEach} method that Jupiter was about to call. */
    public void addBefore(ReflectiveInvocationContext<Method> call) {
        Call method = new Call(call.getExecutable(), call.getTarget().orElse(null));
        Object[] arguments = call.getArguments().toArray();
        before.add(() -> method.make(arguments));
        addSlots(call);
    }

    private void addSlots(ReflectiveInvocationContext<Method> call) {
        Parameter[] parameters = call.getExecutable().getParameters();
        for (int i = 0; i < parameters.length; i++) {
            Object value = call.getArguments().get(i);
            slots.add(new Slot(parameters[i], () -> value));
        }
    }

    private List<Object> instances() {
        return context.getRequiredTestInstances().getAllInstances();
    }

    /** Whether another extension or a {@code @BeforeAll} may have left something in a thread-local for the test. */
    public boolean needsTestThread(Class<?> own) {
        List<AnnotatedElement> places = new ArrayList<>(List.of(context.getRequiredTestMethod()));
        places.addAll(List.of(context.getRequiredTestMethod().getParameters()));
        for (Object instance : instances()) {
            places.add(instance.getClass());
            places.addAll(fields(instance));
            if (!annotated(instance, BeforeAll.class).isEmpty()) {
                return true;
            }
        }
        return context.getConfigurationParameter("junit.jupiter.extensions.autodetection.enabled")
                        .isPresent()
                || places.stream()
                        .anyMatch(place -> place.isAnnotationPresent(RegisterExtension.class)
                                || extensions(place).anyMatch(extension -> extension != own));
    }

    static Stream<Class<?>> extensions(AnnotatedElement place) {
        return AnnotationSupport.findRepeatableAnnotations(place, ExtendWith.class).stream()
                .flatMap(with -> Stream.of(with.value()));
    }

    private static List<Field> fields(Object instance) {
        return ReflectionSupport.findFields(instance.getClass(), any -> true, HierarchyTraversalMode.TOP_DOWN);
    }

    private static List<Method> annotated(Object instance, Class<? extends Annotation> annotation) {
        return AnnotationSupport.findAnnotatedMethods(
                instance.getClass(), annotation, HierarchyTraversalMode.BOTTOM_UP);
    }

    /** Prepares for the tries of a property. */
    public void open(ReflectiveInvocationContext<Method> property) throws Exception {
        addSlots(property);
        for (Object instance : instances()) {
            after.addAll(
                    0,
                    annotated(instance, AfterEach.class).stream()
                            .map(method -> step(method, instance))
                            .toList());
            for (Field field : fields(instance)) {
                if (field.trySetAccessible()) {
                    slots.add(new Slot(field, () -> field.get(instance)));
                }
            }
        }
        SpringContext.of(context).ifPresent(fixtures::add);
        Mocks.of(context.getRequiredTestClass(), slots).ifPresent(fixtures::add);
        TempDirs.of(slots).ifPresent(fixtures::add);
        for (Fixture fixture : fixtures) {
            fixture.open();
        }
        bare = fixtures.isEmpty() && before.isEmpty() && after.isEmpty();
    }

    private Step step(Method method, Object instance) {
        Call call = new Call(method, instance);
        return method.getParameterCount() == 0
                ? () -> call.make(NONE)
                : () -> context.getExecutableInvoker().invoke(method, instance);
    }

    /** One try. As in Jupiter, all that comes after runs whatever came of the rest, and the first exception counts. */
    public void around(Call body, Object[] arguments) throws Throwable {
        if (bare) {
            body.make(arguments);
            return;
        }
        Throwable thrown = attempt(this::setUp, null);
        if (thrown == null) {
            thrown = attempt(() -> body.make(arguments), null);
        } else if (Attempt.isAssumption(thrown)) {
            // It knows nothing of the input, so it skips the test as it would any other.
            thrown = new Abort(thrown);
        }
        for (Step step : after) {
            thrown = attempt(step, thrown);
        }
        for (Fixture fixture : fixtures) {
            thrown = attempt(fixture::afterTry, thrown);
        }
        if (thrown != null) {
            throw thrown;
        }
    }

    private void setUp() throws Throwable {
        for (Fixture fixture : fixtures) {
            fixture.beforeTry();
        }
        for (Step step : before) {
            step.run();
        }
    }

    private static @Nullable Throwable attempt(Step step, @Nullable Throwable earlier) {
        try {
            step.run();
        } catch (Throwable t) {
            if (earlier == null) {
                return t;
            } else if (!earlier.equals(t)) {
                earlier.addSuppressed(t);
            }
        }
        return earlier;
    }

    public void close() throws Exception {
        for (Fixture fixture : fixtures) {
            fixture.close();
        }
    }
}
