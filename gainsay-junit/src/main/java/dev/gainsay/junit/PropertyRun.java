package dev.gainsay.junit;

import dev.gainsay.Check;
import dev.gainsay.Gainsay;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.constants.PropertyCode;
import dev.gainsay.internal.search.Settings;
import dev.gainsay.internal.store.FailureStore;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.trial.Abort;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.InternalAccess;
import dev.gainsay.internal.trial.Subject;
import dev.gainsay.junit.internal.Call;
import dev.gainsay.junit.internal.Lifecycle;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Sets one property up from its annotation, its parameters and its lifecycle, and has it searched. */
@SuppressWarnings("SystemOut") // Surefire keeps standard output, and drops report entries.
final class PropertyRun {
    private final ReflectiveInvocationContext<Method> call;
    private final Method method;
    private final ExtensionContext context;
    private final Lifecycle lifecycle;
    private final String title;

    PropertyRun(ReflectiveInvocationContext<Method> call, ExtensionContext context, Lifecycle lifecycle) {
        this.call = call;
        this.context = context;
        this.lifecycle = lifecycle;
        method = call.getExecutable();
        title = context.getRequiredTestClass().getSimpleName() + "." + method.getName();
    }

    void run() throws Throwable {
        refuseIgnoredSiblings();
        Configuration configuration = new Configuration(
                AnnotationSupport.findAnnotation(method, Property.class).orElseThrow(), context);
        PropertyArguments inputs = new PropertyArguments(call, context);
        Settings settings = configuration.settings();
        settings.home = context.getRequiredTestClass();
        settings.code = PropertyCode.ofMethod(method, call.getTarget().orElse(null));
        settings.examples = inputs.pins();
        settings.ownThread |= !lifecycle.needsTestThread(PropertyExtension.class);
        FailureStore store = configuration
                .store()
                .map(data -> new FailureStore(data, title, identity(), this::warn))
                .orElse(null);

        PropertySearch search = new PropertySearch(title, settings, inputs, subject(inputs), store);
        boolean replays = configuration.replays();
        List<Choices> leads = settings.mustProve && !replays
                ? RequiredProof.attempt(context.getRequiredTestClass(), method, inputs, settings)
                : List.of();
        lifecycle.open(call);
        try {
            if (replays) {
                search.replay();
            } else {
                search.run(leads);
            }
        } catch (Abort abort) {
            throw Objects.requireNonNullElse(abort.getCause(), abort);
        } finally {
            lifecycle.close();
        }
    }

    /** Modifiers and exceptions are no part of it: a change to them must not lose the stored failures. */
    private String identity() {
        return context.getRequiredTestClass().getName() + " " + method.getName()
                + Stream.of(method.getParameterTypes())
                        .map(Class::getTypeName)
                        .collect(Collectors.joining(",", "(", ")"));
    }

    /** Jupiter passes over such a method, so a property that returns a boolean would seem to hold. */
    private void refuseIgnoredSiblings() {
        for (Method sibling : method.getDeclaringClass().getDeclaredMethods()) {
            if ((sibling.getReturnType() != void.class
                            || (sibling.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) != 0)
                    && sibling.isAnnotationPresent(Property.class)) {
                throw new BadInput("Jupiter never runs the property " + sibling.getName()
                        + ": make it void, and neither private nor static. It fails by throwing.");
            }
        }
    }

    private Subject subject(PropertyArguments inputs) {
        Call body = new Call(method, call.getTarget().orElse(null));
        Check check = Gainsay.property(trial -> {
            Attempt attempt = InternalAccess.of(trial, Attempt.class);
            Object[] arguments = inputs.draw(trial, attempt);
            if (inputs.drawsMore() || attempt.tape().worthRunning()) {
                lifecycle.around(body, arguments);
            }
        });
        return InternalAccess.of(check, Subject.class);
    }

    private void warn(String warning) {
        System.err.println(title + ": warning: " + warning);
    }
}
