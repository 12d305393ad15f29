package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * The main class of a JVM that runs a project's tests again and again, each time in a new class loader. A request is a
 * line of tabs: the project's folder, a pattern for test classes, and configuration parameters.
 */
final class Rig {
    static final String END = "end";

    private Rig() {}

    public static void main(String[] arguments) throws IOException {
        PrintStream answers = System.out;
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            System.setOut(new PrintStream(printed, true, UTF_8));
            System.setErr(System.out);
            run(List.of(request.split("\t", -1))).forEach((test, result) -> answers.println(result + "\t" + test));
            printed.toString(UTF_8).lines().forEach(line -> answers.println("said\t" + line));
            answers.println(END);
        }
    }

    private static Map<String, String> run(List<String> request) throws IOException {
        Path folder = Path.of(request.get(0));
        URL[] urls = {
            folder.resolve("test-classes").toUri().toURL(),
            folder.resolve("classes").toUri().toURL(),
            folder.resolve("library.jar").toUri().toURL()
        };
        Map<String, String> results = new ConcurrentSkipListMap<>();
        try (URLClassLoader loader = new URLClassLoader(urls, Rig.class.getClassLoader())) {
            Thread.currentThread().setContextClassLoader(loader);
            LauncherDiscoveryRequestBuilder builder = LauncherDiscoveryRequestBuilder.request()
                    .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(folder.resolve("test-classes"))))
                    .filters(ClassNameFilter.includeClassNamePatterns(request.get(1)))
                    .configurationParameter(
                            "gainsay.store", folder.resolve(".gainsay").toString());
            for (String parameter : request.subList(2, request.size())) {
                String[] parts = parameter.split("=", 2);
                builder.configurationParameter(parts[0], parts[1]);
            }
            LauncherFactory.create().execute(builder.build(), listener(results));
        }
        return results;
    }

    private static TestExecutionListener listener(Map<String, String> results) {
        return new TestExecutionListener() {
            private TestPlan plan;

            @Override
            public void testPlanExecutionStarted(TestPlan started) {
                plan = started;
            }

            @Override
            public void executionSkipped(TestIdentifier node, String reason) {
                note(node, reason.startsWith("cached") ? "cached" : "skipped");
                plan.getDescendants(node).forEach(below -> executionSkipped(below, reason));
            }

            @Override
            public void executionFinished(TestIdentifier node, TestExecutionResult result) {
                note(node, result.getThrowable().isPresent() ? "failed" : "passed");
                if (result.getThrowable().isPresent()) {
                    System.out.println(
                            node.getDisplayName() + ": " + result.getThrowable().get());
                    plan.getDescendants(node).forEach(below -> note(below, "failed"));
                }
            }

            private void note(TestIdentifier node, String result) {
                if (node.getSource().orElse(null) instanceof MethodSource method) {
                    results.merge(method.getMethodName(), result, (one, other) -> one.equals("failed") ? one : other);
                }
            }
        };
    }
}
