package dev.gainsay.junit.usage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** What came of running a class of tests in Jupiter: each method's result, and all that was printed. */
record Launched(Map<String, TestExecutionResult> results, String printed) {
    /** The configuration {@code parameters} are keys and values in turn. Nothing is stored unless they say so. */
    static Launched run(Class<?> tests, String... parameters) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(tests))
                .configurationParameter("gainsay.store", "off");
        for (int i = 0; i < parameters.length; i += 2) {
            request.configurationParameter(parameters[i], parameters[i + 1]);
        }
        Map<String, TestExecutionResult> results = new ConcurrentHashMap<>();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = System.out;
        PrintStream err = System.err;
        System.setOut(new PrintStream(printed, true, UTF_8));
        System.setErr(System.out);
        try {
            LauncherFactory.create().execute(request.build(), new TestExecutionListener() {
                @Override
                public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                    if (test.isTest() || result.getThrowable().isPresent()) {
                        results.put(test.getDisplayName().replaceFirst("\\(.*", ""), result);
                    }
                }
            });
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
        return new Launched(results, printed.toString(UTF_8));
    }

    Throwable thrown(String method) {
        return results.get(method).getThrowable().orElseThrow(() -> new AssertionError(method + " passed"));
    }

    Launched passed(int tests) {
        results.values()
                .forEach(result -> result.getThrowable().ifPresent(thrown -> {
                    throw new AssertionError(thrown);
                }));
        assertThat(results).hasSize(tests);
        return this;
    }
}
