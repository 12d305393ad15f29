package dev.gainsay.junit.internal;

import java.util.Optional;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestInstancePostProcessor;

/**
 * Makes each try a test of its own to an extension. Spring then injects it, and begins and rolls back a transaction.
 * Mockito makes its mocks, captors and {@code @InjectMocks} objects.
 */
record RestartedExtension(Extension extension, ExtensionContext property) implements Fixture {
    private static final String SPRING = "org.springframework.test.context.junit.jupiter.SpringExtension";
    private static final String MOCKITO = "org.mockito.junit.jupiter.MockitoExtension";

    static boolean isKnown(Class<?> type) {
        return type.getName().equals(SPRING) || type.getName().equals(MOCKITO);
    }

    /** Where tries share an instance, Mockito's mocks are only reset, so that what holds them stays valid. */
    static Optional<RestartedExtension> of(Extension extension, ExtensionContext property, boolean fresh) {
        return Optional.of(new RestartedExtension(extension, property))
                .filter(restarted -> isKnown(extension.getClass()) && (fresh || !restarted.isMockito()));
    }

    boolean isMockito() {
        return extension.getClass().getName().equals(MOCKITO);
    }

    /** Ends the test that it began for the property as a whole. */
    @Override
    public void open() throws Exception {
        afterTry(property);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void beforeTry(ExtensionContext context) throws Exception {
        Object instance = context.getRequiredTestInstance();
        if (instance != property.getRequiredTestInstance() && extension instanceof TestInstancePostProcessor injector) {
            injector.postProcessTestInstance(instance, context);
        }
        ((BeforeEachCallback) extension).beforeEach(context);
    }

    /** A stubbing that one input does not reach is no mistake, and Mockito lets it be in a test that has failed. */
    @Override
    public void afterTry(ExtensionContext context) throws Exception {
        ((AfterEachCallback) extension)
                .afterEach(isMockito() ? TryContext.failedWith(context, new AssertionError()) : context);
    }

    @Override
    public void close() throws Exception {
        beforeTry(property);
    }
}
