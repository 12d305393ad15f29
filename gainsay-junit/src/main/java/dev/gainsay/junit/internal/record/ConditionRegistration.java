package dev.gainsay.junit.internal.record;

import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.extension.Extension;
import org.junit.platform.engine.ConfigurationParameters;

/**
 * Has Jupiter load the cache's condition. Jupiter takes an extension for all tests only by detecting it, so detection is
 * turned on for that one alone, and only for as long as it takes Jupiter to look.
 */
final class ConditionRegistration {
    private static final String ENABLED = "junit.jupiter.extensions.autodetection.enabled";
    private static final String INCLUDE = "junit.jupiter.extensions.autodetection.include";
    private static final AtomicBoolean ON = new AtomicBoolean();

    private ConditionRegistration() {}

    /** Says whether the condition will be loaded. */
    static boolean begin(ConfigurationParameters parameters) {
        if (parameters.get(ENABLED).isPresent() || parameters.get(INCLUDE).isPresent() || !(canChoose() || isAlone())) {
            return parameters.getBoolean(ENABLED).orElse(false);
        }
        ON.set(true);
        System.setProperty(ENABLED, "true");
        System.setProperty(INCLUDE, CacheCondition.class.getName());
        return parameters.getBoolean(ENABLED).orElse(false);
    }

    static void end() {
        if (ON.getAndSet(false)) {
            System.clearProperty(ENABLED);
            System.clearProperty(INCLUDE);
        }
    }

    /** Since Jupiter 5.12. */
    private static boolean canChoose() {
        try {
            return INCLUDE.equals(Class.forName("org.junit.jupiter.engine.Constants")
                    .getField("EXTENSIONS_AUTODETECTION_INCLUDE_PROPERTY_NAME")
                    .get(null));
        } catch (ReflectiveOperationException older) {
            return false;
        }
    }

    private static boolean isAlone() {
        try {
            return ServiceLoader.load(Extension.class).stream().count() == 1;
        } catch (ServiceConfigurationError broken) {
            return false;
        }
    }
}
