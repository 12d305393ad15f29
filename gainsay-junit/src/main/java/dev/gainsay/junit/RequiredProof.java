package dev.gainsay.junit;

import dev.gainsay.internal.proof.ProverService;
import dev.gainsay.internal.search.Settings;
import dev.gainsay.internal.tape.Choices;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.ServiceLoader;

/** Hands a property that must be proved to the prover. The search follows either way, and a failure in it overrules a proof. */
final class RequiredProof {
    private static final Duration BUDGET = Duration.ofSeconds(30);

    private RequiredProof() {}

    /** Notes the outcome in the settings, and returns the solver's counterexamples as choices to try first. */
    static List<Choices> attempt(Class<?> testClass, Method method, PropertyArguments inputs, Settings settings) {
        ProverService prover = ServiceLoader.load(ProverService.class, RequiredProof.class.getClassLoader())
                .findFirst()
                .orElse(null);
        if (prover == null) {
            settings.proof = "there is no prover: add dev.gainsay:gainsay-prove as a test dependency";
            return List.of();
        }
        ProverService.Attempted attempted = prover.prove(testClass, method, inputs.limits(), BUDGET);
        settings.proved = attempted.proved();
        settings.proof = attempted.why();
        return attempted.leads().stream().map(inputs::steer).toList();
    }
}
