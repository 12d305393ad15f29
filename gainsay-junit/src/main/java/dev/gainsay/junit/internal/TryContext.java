package dev.gainsay.junit.internal;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestInstances;

/** The property's context as one try has it. It is a proxy, since the interface grows with each release of Jupiter. */
final class TryContext {
    private record Nest(List<Object> all) implements TestInstances {
        @Override
        public Object getInnermostInstance() {
            return all.get(all.size() - 1);
        }

        @Override
        public List<Object> getEnclosingInstances() {
            return all.subList(0, all.size() - 1);
        }

        @Override
        public List<Object> getAllInstances() {
            return all;
        }

        @Override
        public <T> Optional<T> findInstance(Class<T> type) {
            return all.stream().filter(type::isInstance).map(type::cast).reduce((outer, inner) -> inner);
        }
    }

    private TryContext() {}

    /** The instances are listed from the outermost in. */
    static ExtensionContext withInstances(ExtensionContext context, List<Object> instances) {
        Nest nest = new Nest(instances);
        return answering(
                context,
                Map.of(
                        "getTestInstance", Optional.of(nest.getInnermostInstance()),
                        "getRequiredTestInstance", nest.getInnermostInstance(),
                        "getTestInstances", Optional.of(nest),
                        "getRequiredTestInstances", nest));
    }

    static ExtensionContext failedWith(ExtensionContext context, @Nullable Throwable thrown) {
        return thrown == null ? context : answering(context, Map.of("getExecutionException", Optional.of(thrown)));
    }

    private static ExtensionContext answering(ExtensionContext context, Map<String, Object> answers) {
        return (ExtensionContext) Proxy.newProxyInstance(
                ExtensionContext.class.getClassLoader(),
                new Class<?>[] {ExtensionContext.class},
                (proxy, method, arguments) -> {
                    try {
                        Object answer = answers.get(method.getName());
                        return answer != null ? answer : method.invoke(context, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                });
    }
}
