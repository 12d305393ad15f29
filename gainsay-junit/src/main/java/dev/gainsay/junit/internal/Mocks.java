package dev.gainsay.junit.internal;

import dev.gainsay.internal.expr.Members;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Makes Mockito's mocks forget each try. Those of {@code @Mock} and {@code @Spy} are reset. Any other in a field keeps
 * its stubbing, which may have been done just once, and loses only its calls.
 */
final class Mocks implements Fixture {
    private final List<Lifecycle.Slot> annotated;
    private final List<Lifecycle.Slot> others;
    private final Method details;
    private final Method isMock;
    private final Method reset;
    private final Method clearInvocations;

    private Mocks(Class<?> mockito, List<Lifecycle.Slot> slots) {
        annotated = slots.stream()
                .filter(slot -> slot.has("org.mockito.Mock") || slot.has("org.mockito.Spy"))
                .toList();
        others = slots.stream().filter(slot -> !annotated.contains(slot)).toList();
        details = Members.method(mockito, "mockingDetails", Object.class);
        isMock = Members.method(details.getReturnType(), "isMock");
        reset = Members.method(mockito, "reset", Object[].class);
        clearInvocations = Members.method(mockito, "clearInvocations", Object[].class);
    }

    /** Mockito takes a second to start, so it is left alone unless a class that declares a slot mentions it. */
    static Optional<Fixture> of(Class<?> testClass, List<Lifecycle.Slot> slots) throws IOException {
        Optional<Class<?>> mockito = ReflectionSupport.tryToLoadClass("org.mockito.Mockito", testClass.getClassLoader())
                .toOptional();
        if (mockito.isPresent()) {
            for (Class<?> owner : slots.stream().map(Mocks::owner).distinct().toList()) {
                try (InputStream in =
                        owner.getResourceAsStream("/" + owner.getName().replace('.', '/') + ".class")) {
                    if (in != null
                            && new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).contains("org/mockito/")) {
                        return Optional.of(new Mocks(mockito.get(), slots));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static Class<?> owner(Lifecycle.Slot slot) {
        return (slot.declaration() instanceof Parameter parameter
                        ? parameter.getDeclaringExecutable()
                        : (Member) slot.declaration())
                .getDeclaringClass();
    }

    @Override
    public void afterTry(ExtensionContext context) throws Exception {
        forget(annotated, reset);
        forget(others, clearInvocations);
    }

    private void forget(List<Lifecycle.Slot> slots, Method how) throws Exception {
        for (Lifecycle.Slot slot : slots) {
            Object value = slot.value().call();
            if (value != null && (Boolean) isMock.invoke(details.invoke(null, value))) {
                how.invoke(null, (Object) new Object[] {value});
            }
        }
    }
}
