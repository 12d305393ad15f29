package dev.gainsay.internal.catalog;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.catalog.Validated.Requirement;
import dev.gainsay.internal.expr.Members;
import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The {@code Validator} of Jakarta Validation or {@code javax.validation} that is on the class path, by reflection. */
final class BeanValidators {
    /** By the class {@code Validation}. Empty where only the API is there. */
    private static final ClassValue<Optional<Object>> STARTED = new ClassValue<>() {
        @Override
        protected Optional<Object> computeValue(Class<?> validation) {
            try {
                return Optional.of(start(validation));
            } catch (ReflectiveOperationException e) {
                Throwable reason = e instanceof InvocationTargetException thrown ? thrown.getTargetException() : e;
                if (String.valueOf(reason.getMessage()).contains("provider could be found")) {
                    return Optional.empty();
                }
                throw new BadInput("Cannot start the Validator on the class path: " + reason, reason);
            }
        }
    };

    private BeanValidators() {}

    /** That no validator finds a violation, other than in the exempt properties. Empty if there is no validator. */
    static List<Requirement> of(Class<?> type, Set<String> exempt) {
        return Stream.of("jakarta", "javax")
                .flatMap(home -> load(home + ".validation.Validation", type).stream())
                .flatMap(validation ->
                        STARTED.get(validation).map(each -> requirement(validation, each, exempt)).stream())
                .toList();
    }

    /** No message is wanted, and the default way to make one fails unless an expression language is there too. */
    private static Object start(Class<?> validation) throws ReflectiveOperationException {
        Object bootstrap = validation.getMethod("byDefaultProvider").invoke(null);
        Object configuration = api(validation, "bootstrap.GenericBootstrap")
                .getMethod("configure")
                .invoke(bootstrap);
        Class<?> interpolator = api(validation, "MessageInterpolator");
        Class<?> configurable = api(validation, "Configuration");
        configurable.getMethod("messageInterpolator", interpolator).invoke(configuration, ignoring(interpolator));
        Object factory = configurable.getMethod("buildValidatorFactory").invoke(configuration);
        return api(validation, "ValidatorFactory").getMethod("getValidator").invoke(factory);
    }

    private static Requirement requirement(Class<?> validation, Object validator, Set<String> exempt) {
        Method validate = Members.method(api(validation, "Validator"), "validate", Object.class, Class[].class);
        Method path = Members.method(api(validation, "ConstraintViolation"), "getPropertyPath");
        Method descriptor = Members.method(api(validation, "ConstraintViolation"), "getConstraintDescriptor");
        Method annotation = Members.method(descriptor.getReturnType(), "getAnnotation");
        return value -> {
            TreeSet<String> broken = new TreeSet<>();
            for (Object violation : (Collection<?>) validate.invoke(validator, value, new Class<?>[0])) {
                String property = path.invoke(violation).toString().replaceFirst("[.\\[].*", "");
                if (!exempt.contains(property)) {
                    broken.add(new Constraint((Annotation) annotation.invoke(descriptor.invoke(violation))) + " on "
                            + value.getClass().getSimpleName() + (property.isEmpty() ? "" : "." + property));
                }
            }
            return broken.isEmpty() ? null : broken.first();
        };
    }

    private static Class<?> api(Class<?> validation, String name) {
        return load(validation.getPackageName() + "." + name, validation).orElseThrow();
    }

    static Optional<Class<?>> load(String name, Class<?> near) {
        try {
            return Optional.of(Class.forName(name, false, near.getClassLoader()));
        } catch (ClassNotFoundException absent) {
            return Optional.empty();
        }
    }

    /** An implementation that does nothing, and answers with more of its kind, so that calls can be chained on it. */
    static Object ignoring(Class<?> api) {
        return Proxy.newProxyInstance(
                api.getClassLoader(), new Class<?>[] {api}, (proxy, method, arguments) -> switch (method.getName()) {
                    case "unwrap" -> ignoring((Class<?>) Objects.requireNonNull(arguments)[0]);
                    case "getClock" -> Clock.system(ZoneId.systemDefault());
                    case "hashCode" -> 0;
                    case "equals" -> proxy == Objects.requireNonNull(arguments)[0];
                    default -> {
                        Class<?> result = method.getReturnType();
                        if (result.isInterface()) {
                            yield ignoring(result);
                        }
                        yield result == String.class ? "" : null;
                    }
                });
    }
}
