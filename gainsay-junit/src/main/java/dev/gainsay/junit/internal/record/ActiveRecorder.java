package dev.gainsay.junit.internal.record;

import dev.gainsay.agent.internal.record.TestRunRecorder;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.DataFolder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** The recorder of this JVM, as the configuration parameters ask for it. */
@SuppressWarnings("SystemOut") // Surefire keeps standard output, and drops report entries.
final class ActiveRecorder {
    /** Null unless tests are running and being recorded. */
    static volatile @Nullable TestRunRecorder active;

    /** Whether single invocations have been selected, so that a method may pass without all of them. */
    static volatile boolean partial;

    /** The tests that are running. */
    static volatile @Nullable TestPlan plan;

    private static @Nullable TestRunRecorder recorder;
    private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

    private ActiveRecorder() {}

    /** Null if nothing is to be recorded, or if a recorded test has launched these tests as its own work. */
    static synchronized @Nullable TestRunRecorder open(ConfigurationParameters parameters) {
        if (active != null) {
            return null;
        }
        try {
            TestRunRecorder.Wishes wishes = wishes(parameters);
            ClassLoader loader = Objects.requireNonNullElse(
                    Thread.currentThread().getContextClassLoader(), ClassLoader.getSystemClassLoader());
            if (recorder != null && (wishes == null || !recorder.isFor(wishes, loader))) {
                recorder.close();
                recorder = null;
                partial = false;
                SAID.clear();
            }
            if (recorder == null && wishes != null) {
                recorder = new TestRunRecorder(wishes, loader, ActiveRecorder.class, ActiveRecorder::warn);
            }
        } catch (BadInput | InvalidPathException e) {
            warn("Nothing is recorded or cached. " + e.getMessage());
            return null;
        }
        return recorder;
    }

    private static TestRunRecorder.@Nullable Wishes wishes(ConfigurationParameters parameters) {
        boolean coverage = isOn(parameters, "gainsay.coverage");
        boolean cache = isOn(parameters, "gainsay.cache");
        boolean observations = isOn(parameters, "gainsay.observations");
        if (!coverage && !cache && !observations) {
            return null;
        }
        String store = text(parameters, "gainsay.store", DataFolder.NAME);
        String limit = text(parameters, "gainsay.store.limit", Long.toString(DataFolder.MEGABYTES));
        if (store.equals("off")) {
            throw new BadInput("gainsay.store is off: give it a folder.");
        } else if (!limit.matches("[0-9]{1,9}")) {
            throw new BadInput("gainsay.store.limit is '" + limit + "': give a number of megabytes.");
        }
        Map<String, String> settings = new HashMap<>();
        for (String name : parameters.keySet()) {
            if (name.startsWith("gainsay.") || name.startsWith("junit.") || System.getProperty(name) == null) {
                settings.put(name, parameters.get(name).orElse(""));
            }
        }
        return new TestRunRecorder.Wishes(
                new DataFolder(Path.of(store)), coverage, cache, observations, Long.parseLong(limit) << 20, settings);
    }

    private static boolean isOn(ConfigurationParameters parameters, String name) {
        String value = text(parameters, name, "false");
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new BadInput(name + " is '" + value + "': give true or false.");
        }
        return Boolean.parseBoolean(value);
    }

    private static String text(ConfigurationParameters parameters, String name, String otherwise) {
        return parameters
                .get(name)
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .orElse(otherwise);
    }

    static void warn(String warning) {
        if (SAID.add(warning)) {
            System.err.println("gainsay: warning: " + warning);
        }
    }

    /** The test methods at or below a node of the plan. Empty if it is not in the plan, or has more that is unknown yet. */
    static List<String> methods(String id) {
        TestPlan running = Objects.requireNonNull(plan);
        try {
            return methods(running, running.getTestIdentifier(UniqueId.parse(id)));
        } catch (JUnitException unknown) {
            return List.of();
        }
    }

    private static List<String> methods(TestPlan running, TestIdentifier node) {
        if (node.getSource().orElse(null) instanceof MethodSource) {
            return List.of(node.getUniqueId());
        }
        List<List<String>> below = running.getChildren(node).stream()
                .map(child -> methods(running, child))
                .toList();
        return below.contains(List.of())
                ? List.of()
                : below.stream().flatMap(List::stream).toList();
    }

    static void say(String line) {
        System.out.println("gainsay: " + line);
    }

    /** What reports call a test. */
    static String name(String testClass, String method, String parameters) {
        return testClass + "#" + method
                + (parameters.isEmpty() ? "" : "(" + parameters.replaceAll("[\\w$]+\\.", "") + ")");
    }
}
