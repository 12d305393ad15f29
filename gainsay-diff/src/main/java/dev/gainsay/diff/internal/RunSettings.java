package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.worker.internal.protocol.CallRoles;
import java.util.List;

/**
 * All that a verdict depends on, beside the code and the budget.
 *
 * @param environments that of each side: two for a diff, and one for a check
 * @param cost whether a diff also compares how the steps grow
 * @param exceptions whether a check counts those that a method does not throw on purpose
 */
record RunSettings(
        List<Environment> environments,
        boolean strict,
        CallRoles roles,
        List<String> fixtures,
        boolean cost,
        boolean exceptions) {
    boolean isCheck() {
        return environments.size() == 1;
    }

    boolean hasTwoEnvironments() {
        return environments.stream().distinct().count() > 1;
    }

    /** A JDK may be replaced where it lies. */
    String cacheKey() {
        return this + " " + environments.stream().map(Environment::release).toList();
    }

    /** Each machine has its JDKs in a place of its own. */
    String shardKey() {
        return List.of(
                        environments.stream().map(Environment::options).toList(),
                        hasTwoEnvironments(),
                        strict,
                        fixtures,
                        cost,
                        exceptions)
                + (roles.equals(CallRoles.GUESSED) ? "" : " " + roles);
    }
}
