package dev.gainsay.junit.internal;

import java.util.Optional;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** Makes each try a test of its own to Spring, which then begins and rolls back a transaction and resets its mocks. */
record SpringContext(Object extension, ExtensionContext context) implements Fixture {
    private static final String EXTENSION = "org.springframework.test.context.junit.jupiter.SpringExtension";

    /** Spring's extension keeps all its state in the context, so another instance of it will do. */
    static Optional<Fixture> of(ExtensionContext context) {
        return context.getRequiredTestInstances().getAllInstances().stream()
                .flatMap(instance -> Lifecycle.extensions(instance.getClass()))
                .filter(type -> type.getName().equals(EXTENSION))
                .findFirst()
                .map(type -> new SpringContext(ReflectionSupport.newInstance(type), context));
    }

    /** Ends the test that Spring began for the property as a whole. */
    @Override
    public void open() throws Exception {
        afterTry();
    }

    @Override
    public void beforeTry() throws Exception {
        ((BeforeEachCallback) extension).beforeEach(context);
    }

    @Override
    public void afterTry() throws Exception {
        ((AfterEachCallback) extension).afterEach(context);
    }

    @Override
    public void close() throws Exception {
        beforeTry();
    }
}
