package dev.gainsay.junit.internal;

import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.trial.Abort;
import dev.gainsay.internal.trial.Attempt;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Gives each try what Jupiter gives a test: its own instance, and the methods and callbacks around it. */
public final class Lifecycle {
    private static final Object[] NONE = new Object[0];

    /** A parameter or field of the test, and a way to get its value. */
    record Slot(AnnotatedElement declaration, Callable<@Nullable Object> value) {
        boolean has(String annotation) {
            return Stream.of(declaration.getAnnotations())
                    .anyMatch(each -> each.annotationType().getName().equals(annotation));
        }
    }

    /**
     * A method of the test's that each try calls.
     *
     * @param instance which of the test's instances it is called on
     * @param arguments those that Jupiter resolved, or null if each try is to resolve its own
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Step(Method method, int instance, Object @Nullable [] arguments) {}

    private final ExtensionContext context;
    private final RegisteredExtensions extensions;
    private final List<InvocationInterceptor> interceptors;
    private final List<Step> before = new ArrayList<>();
    private final List<Step> after = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private final List<Fixture> fixtures = new ArrayList<>();
    private @Nullable FreshInstances fresh;
    private final boolean mockitoRuns;

    /** Whether a try needs nothing but an instance, which keeps it as fast as a call. */
    private boolean bare;

    private boolean resolvesAgain;

    /** The running try's instances, from the outermost in. */
    private List<Object> current;

    /** The running try's arguments, while Jupiter resolves the others for it. */
    private Object @Nullable [] drawn;

    /** It must be made before Jupiter comes to the {@code @BeforeEach} methods. {@code own} is the extension that asks. */
    public Lifecycle(ExtensionContext context, Class<?> own) {
        this.context = context;
        current = instances();
        extensions = RegisteredExtensions.takeOver(context);
        interceptors = extensions.interceptorsAfter(own);
        boolean needsFresh = FreshInstances.areNeeded(context);
        List<RestartedExtension> restarted = extensions.all().stream()
                .flatMap(extension -> RestartedExtension.of(extension, context, needsFresh).stream())
                .toList();
        fixtures.addAll(restarted);
        mockitoRuns = restarted.stream().anyMatch(RestartedExtension::isMockito);
    }

    /** Notes a {@code @BeforeEach} method that Jupiter was about to call. */
    public void addBefore(ReflectiveInvocationContext<Method> call) {
        Method method = call.getExecutable();
        before.add(new Step(
                method,
                indexOf(call.getTarget().orElseThrow()),
                takesMocks(method) ? null : call.getArguments().toArray()));
        addSlots(call);
    }

    @SuppressWarnings("ReferenceEquality")
    private int indexOf(Object instance) {
        return (int) instances().stream().takeWhile(each -> each != instance).count();
    }

    /** Mockito closes a static mock when its test ends, so each try needs its own. */
    private boolean takesMocks(Method method) {
        return mockitoRuns && Stream.of(method.getParameters()).anyMatch(Lifecycle::isMockitos);
    }

    static boolean isMockitos(AnnotatedElement declaration) {
        return Stream.of(declaration.getAnnotations())
                .anyMatch(each -> each.annotationType().getPackageName().equals("org.mockito"));
    }

    /** The arguments of the running try, if Jupiter is resolving the property's parameters for one. */
    public Optional<Object[]> drawn() {
        return Optional.ofNullable(drawn);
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
                                || RegisteredExtensions.declared(place).anyMatch(extension -> extension != own));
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
            int index = indexOf(instance);
            after.addAll(
                    0,
                    annotated(instance, AfterEach.class).stream()
                            .map(method -> new Step(method, index, method.getParameterCount() == 0 ? NONE : null))
                            .toList());
            for (Field field : fields(instance)) {
                if (field.trySetAccessible()) {
                    slots.add(new Slot(field, () -> field.get(current.get(index))));
                }
            }
        }
        fresh = FreshInstances.areNeeded(context) ? new FreshInstances(context, extensions.all(), mockitoRuns) : null;
        resolvesAgain = takesMocks(property.getExecutable());
        Mocks.of(context.getRequiredTestClass(), slots).ifPresent(fixtures::add);
        TempDirs.of(slots).ifPresent(fixtures::add);
        for (Fixture fixture : fixtures) {
            fixture.open();
        }
        bare = Stream.of(fixtures, before, after, interceptors, extensions.callbacks())
                        .allMatch(List::isEmpty)
                && (fresh == null || !fresh.closesAny());
    }

    /** One try. As in Jupiter, all that comes after runs whatever came of the rest, and the first exception counts. */
    public void around(Call body, Object[] arguments) throws Throwable {
        FreshInstances maker = fresh;
        if (maker != null) {
            current = maker.make();
        }
        if (bare) {
            body.makeOn(current.get(current.size() - 1), arguments);
            return;
        }
        ExtensionContext own = maker == null ? context : TryContext.withInstances(context, current);
        Throwable thrown = attempt(() -> setUp(own), null);
        if (thrown == null) {
            thrown = execute(body.method(), arguments, own);
        } else if (Attempt.isAssumption(thrown)) {
            // It knows nothing of the input, so it skips the test as it would any other.
            thrown = new Abort(thrown);
        }
        for (Step step : after) {
            thrown = attempt(() -> call(step, InvocationInterceptor::interceptAfterEachMethod, own), thrown);
        }
        for (int i = fixtures.size() - 1; i >= 0; i--) {
            Fixture fixture = fixtures.get(i);
            ExtensionContext ended = TryContext.failedWith(own, thrown);
            thrown = attempt(() -> fixture.afterTry(ended), thrown);
        }
        if (maker != null) {
            thrown = attempt(() -> maker.close(current), thrown);
        }
        if (thrown != null) {
            throw thrown;
        }
    }

    private void setUp(ExtensionContext own) throws Throwable {
        for (Fixture fixture : fixtures) {
            fixture.beforeTry(own);
        }
        for (Step step : before) {
            call(step, InvocationInterceptor::interceptBeforeEachMethod, own);
        }
    }

    /** The property's method between the execution callbacks. It returns what they threw. */
    private @Nullable Throwable execute(Method method, Object[] arguments, ExtensionContext own) {
        List<Extension> callbacks = extensions.callbacks();
        Throwable thrown = attempt(
                () -> {
                    for (Extension extension : callbacks) {
                        if (extension instanceof BeforeTestExecutionCallback callback) {
                            callback.beforeTestExecution(own);
                        }
                    }
                    drawn = arguments;
                    Step step = new Step(method, current.size() - 1, resolvesAgain ? null : arguments);
                    if (!call(step, InvocationInterceptor::interceptTestMethod, own)) {
                        throw new Discard("an interceptor that skips the property's method");
                    }
                },
                null);
        drawn = null;
        for (int i = callbacks.size() - 1; i >= 0; i--) {
            if (callbacks.get(i) instanceof AfterTestExecutionCallback callback) {
                ExtensionContext ended = TryContext.failedWith(own, thrown);
                thrown = attempt(() -> callback.afterTestExecution(ended), thrown);
            }
        }
        return thrown;
    }

    private boolean call(Step step, Interception.Hook hook, ExtensionContext own) throws Throwable {
        Object target = current.get(step.instance());
        Object[] arguments = step.arguments();
        Executable method = arguments == null
                ? () -> context.getExecutableInvoker().invoke(step.method(), target)
                : () -> new Call(step.method(), target).make(arguments);
        Object[] shown = arguments != null ? arguments : drawn().orElse(NONE);
        return Interception.of(step.method(), target, shown).through(interceptors, hook, own, method);
    }

    private static @Nullable Throwable attempt(Executable step, @Nullable Throwable earlier) {
        try {
            step.execute();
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
