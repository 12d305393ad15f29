package dev.gainsay.junit.internal.record;

import dev.gainsay.agent.internal.record.TestRunRecorder;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.commons.support.AnnotationSupport;

/** Skips a test that is cached. */
public final class CacheCondition implements ExecutionCondition {
    static final String CACHED = "cached: it passed before, and nothing that it depends on has changed";

    /** Extensions that are known to carry nothing from one test to the next. */
    private static final Pattern STATELESS = Pattern.compile("(org\\.junit|dev\\.gainsay|org\\.mockito)\\..*");

    private static final ConditionEvaluationResult RUN = ConditionEvaluationResult.enabled("not cached");

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        // Without a launcher there is no recorder, and its classes may be missing.
        if (!context.getConfigurationParameter("gainsay.cache")
                .map(String::strip)
                .map(Boolean::parseBoolean)
                .orElse(false)) {
            return RUN;
        }
        ConditionRegistration.end();
        TestRunRecorder recorder = ActiveRecorder.active;
        boolean invocation =
                context.getParent().flatMap(ExtensionContext::getTestMethod).isPresent();
        List<String> methods =
                recorder == null || invocation ? List.of() : ActiveRecorder.methods(context.getUniqueId());
        Method method = context.getTestMethod().orElse(null);
        if (recorder == null || methods.isEmpty() || context.getTestClass().isEmpty()) {
            return RUN;
        } else if (method == null) {
            return recorder.areCached(methods) ? ConditionEvaluationResult.disabled(CACHED) : RUN;
        }
        String doubt = "";
        List<AnnotatedElement> elements = new ArrayList<>(List.of(method.getParameters()));
        for (ExtensionContext each = context;
                each != null;
                each = each.getParent().orElse(null)) {
            each.getElement().ifPresent(elements::add);
            for (Class<?> type = each.getTestClass().orElse(null); type != null; type = type.getSuperclass()) {
                elements.addAll(List.of(type.getDeclaredFields()));
            }
            if (each.getTestInstanceLifecycle().orElse(null) == TestInstance.Lifecycle.PER_CLASS) {
                doubt = "it shares its instance with other tests";
            }
        }
        Set<String> shared = new HashSet<>();
        for (AnnotatedElement element : elements) {
            if (AnnotationSupport.isAnnotated(element, TestMethodOrder.class)) {
                doubt = "the tests of its class run in a set order";
            } else if (element instanceof Field field
                    && AnnotationSupport.isAnnotated(field, RegisterExtension.class)) {
                shared.add(field.getType().getName());
            }
            AnnotationSupport.findRepeatableAnnotations(element, ExtendWith.class).stream()
                    .flatMap(extensions -> Stream.of(extensions.value()))
                    .map(Class::getName)
                    .filter(name -> !STATELESS.matcher(name).matches())
                    .forEach(shared::add);
        }
        String name = ActiveRecorder.name(
                context.getRequiredTestClass().getName(),
                method.getName(),
                Stream.of(method.getParameterTypes()).map(Class::getName).collect(Collectors.joining(", ")));
        return recorder.isCached(context.getUniqueId(), name, doubt, shared)
                ? ConditionEvaluationResult.disabled(CACHED)
                : RUN;
    }
}
