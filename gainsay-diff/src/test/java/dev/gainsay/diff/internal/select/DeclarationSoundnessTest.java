package dev.gainsay.diff.internal.select;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.EditedClasses;
import dev.gainsay.diff.internal.schedule.ProofGoal;
import dev.gainsay.prove.internal.ProofResult;
import dev.gainsay.prove.internal.Prover;
import dev.gainsay.worker.internal.protocol.Target;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Edits the declarations of drawn classes, and runs both versions. A method that behaves differently must be selected, and
 * must not be proved. {@code -Dsoundness.families} draws more.
 */
@Tag("slow")
class DeclarationSoundnessTest {
    private static final int FAMILIES = Integer.getInteger("soundness.families", 48);
    private static final Duration PATIENCE = Duration.ofSeconds(40);

    @TempDir
    Path folder;

    private final List<String> violations = new ArrayList<>();
    private int differing;
    private int proved;

    @Test
    void whatBehavesDifferentlyIsSelectedAndNotProved() throws Exception {
        List<String> sources = IntStream.range(0, FAMILIES)
                .mapToObj(i -> ClassFamily.draw("F" + i, i))
                .toList();
        EditedClasses.of(folder, sources.toArray(String[]::new));
        try (Prover prover = new Prover(violations::add)) {
            for (int i = 0; i < FAMILIES; i++) {
                examine(prover, "F" + i, SelectionTest.isolate(folder, List.of("F" + i)));
            }
        }
        assertThat(violations).isEmpty();
        assertThat(differing).as("methods that differ").isGreaterThan(FAMILIES / 2);
        assertThat(proved).as("methods that are proved").isGreaterThan(FAMILIES / 8);
    }

    private void examine(Prover prover, String name, Path sides) throws Exception {
        Map<String, String> before = behaviour(sides.resolve("old"), name);
        Map<String, String> after = behaviour(sides.resolve("new"), name);
        Nests nests = new Nests();
        try (Codebase old = SelectionTest.open(sides.resolve("old"), nests);
                Codebase next = SelectionTest.open(sides.resolve("new"), nests)) {
            Selection selection = new Selection(old, next, Filter.ALL, false);
            for (String method : before.keySet()) {
                Target target = selection.targets().stream()
                        .filter(each -> each.name().name().equals(method)
                                && each.name().type().equals("shop." + name))
                        .findFirst()
                        .orElse(null);
                boolean differs = !before.get(method).equals(after.get(method));
                String what = name + "." + method + ": " + before.get(method) + " / " + after.get(method);
                differing += differs ? 1 : 0;
                if (target == null && differs && !failsToInitialise(before, after, selection)) {
                    violations.add("not selected: " + what);
                } else if (target != null
                        && selection.obstacleToProof(target) == null
                        && prover.equivalent(
                                        ProofGoal.subject(old.files(), target),
                                        ProofGoal.subject(next.files(), target),
                                        PATIENCE)
                                instanceof ProofResult.Proved) {
                    proved++;
                    if (differs) {
                        violations.add("proved: " + what);
                    }
                }
            }
        }
    }

    /** Then every method differs in the same way, and one that is selected shows it. */
    private static boolean failsToInitialise(
            Map<String, String> before, Map<String, String> after, Selection selection) {
        return !selection.targets().isEmpty()
                && Stream.of(before, after)
                        .anyMatch(side -> side.values().stream().allMatch(outcome -> outcome.contains("LinkageError")));
    }

    /** By method, how it ends for a few arguments. */
    private static Map<String, String> behaviour(Path classes, String name) throws Exception {
        Map<String, String> outcomes = new TreeMap<>();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, null)) {
            for (Method method : loader.loadClass("shop." + name).getDeclaredMethods()) {
                if (Modifier.isPublic(method.getModifiers())) {
                    outcomes.put(method.getName(), outcome(method, 0) + ", " + outcome(method, 1));
                }
            }
        }
        return outcomes;
    }

    private static String outcome(Method method, int argument) throws IllegalAccessException {
        try {
            return String.valueOf(method.invoke(null, argument));
        } catch (LinkageError failedToInitialise) {
            return "LinkageError";
        } catch (InvocationTargetException e) {
            Class<?> type = e.getCause().getClass();
            String outcome =
                    type.getSimpleName() + " extends " + type.getSuperclass().getSimpleName();
            for (Field field : type.getClassLoader() == null ? new Field[0] : type.getDeclaredFields()) {
                field.setAccessible(true);
                outcome += " " + field.get(e.getCause());
            }
            return outcome;
        }
    }
}
