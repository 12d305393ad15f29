package dev.gainsay.junit;

import dev.gainsay.Check;
import dev.gainsay.Gainsay;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.constants.PropertyCode;
import dev.gainsay.internal.report.Input;
import dev.gainsay.internal.report.SearchReport;
import dev.gainsay.internal.search.Finding;
import dev.gainsay.internal.search.Findings;
import dev.gainsay.internal.search.Search;
import dev.gainsay.internal.search.Settings;
import dev.gainsay.internal.store.FailureStore;
import dev.gainsay.internal.store.StoredFailure;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.trial.Abort;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.Backed;
import dev.gainsay.internal.trial.Subject;
import dev.gainsay.junit.internal.Call;
import dev.gainsay.junit.internal.Lifecycle;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Searches one property, stores what fails, and tells Jupiter how it went. */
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

        Findings findings = search(settings, inputs, store);

        for (Finding finding : findings.failures()) {
            Choices choices = finding.choices();
            if (store != null && choices != null) {
                store.save(new StoredFailure(choices, new Input(finding.draws()).lines()));
            }
        }
        SearchReport report = new SearchReport(
                findings,
                Set.of(),
                inputs::pin,
                "@Property(seed = " + findings.seed() + "L), or -Dgainsay.seed=" + findings.seed());
        if (findings.end() != Findings.End.PASSED) {
            throw report.error();
        } else if (report.isInformative()) {
            System.out.println(title + ": " + report);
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

    private Findings search(Settings settings, PropertyArguments inputs, @Nullable FailureStore store)
            throws Throwable {
        Call body = new Call(method, call.getTarget().orElse(null));
        Check check = Gainsay.property(trial -> {
            Attempt attempt = Backed.of(trial, Attempt.class);
            Object[] arguments = inputs.draw(trial, attempt);
            if (inputs.drawsMore() || attempt.tape().worthRunning()) {
                lifecycle.around(body, arguments);
            }
        });
        List<Choices> leads = settings.mustProve
                ? RequiredProof.attempt(context.getRequiredTestClass(), method, inputs, settings)
                : List.of();
        lifecycle.open(call);
        try {
            return new Search(settings, Backed.of(check, Subject.class))
                    .run(
                            Stream.concat(store == null ? Stream.empty() : store.load().stream(), leads.stream())
                                    .toList(),
                            (choices, draws) -> {
                                if (store != null) {
                                    store.compare(choices, new Input(draws).lines());
                                }
                            });
        } catch (Abort abort) {
            throw Objects.requireNonNullElse(abort.getCause(), abort);
        } finally {
            lifecycle.close();
        }
    }

    private void warn(String warning) {
        System.err.println(title + ": warning: " + warning);
    }
}
