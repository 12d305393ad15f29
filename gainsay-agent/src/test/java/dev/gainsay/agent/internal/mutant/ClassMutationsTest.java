package dev.gainsay.agent.internal.mutant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.agent.internal.cover.ProbeLayout;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassMutationsTest {
    /** Each line ends in the mutants that it has. */
    private static final String WRITTEN = """
            import java.util.*;
            public class Written {
                static final java.util.logging.Logger LOG = java.util.logging.Logger.getLogger("shop");
                public static long run(int count) {
                    long sum = count * 3L; // 3 becomes 4; * becomes /
                    List<Integer> seen = new ArrayList<>(16);
                    for (int i = count;
                            i > 0; // > becomes >=; > becomes <=
                            i--) { // i-- becomes i++
                        seen.add(i); // the call of add is removed
                    }
                    for (int each : seen) {
                        sum -= each; // - becomes +
                    }
                    if (seen.isEmpty() || sum == count) { // the condition isEmpty() is negated; == becomes !=
                        sum = -sum; // the minus sign is removed
                    }
                    if (LOG.isLoggable(java.util.logging.Level.FINE)) {
                        LOG.fine("sum " + (sum + 1));
                    }
                    assert sum < 1000 : sum + 2;
                    return sum; // returns 0 instead
                }
                static Object kind(String word, boolean[] flags) {
                    switch (word) {
                        case "all":
                            for (boolean flag : flags) {
                                Arrays.fill(flags, true); // true becomes false; the call of fill is removed
                            }
                            return word; // returns null instead
                        default:
                            return null;
                    }
                }
            }
            """;

    private static final String GENERATED = """
            @lombok.Data @lombok.Builder
            class Line {
                int count;
                int times(@lombok.NonNull String unit) { return count; }
            }
            """;

    @TempDir
    static Path folder;

    private static byte[] written;

    @BeforeAll
    static void compile() throws Exception {
        String lombok = Path.of(Class.forName("lombok.Data")
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-g",
                                "-cp",
                                lombok,
                                "-processorpath",
                                lombok,
                                Files.writeString(folder.resolve("Written.java"), WRITTEN)
                                        .toString(),
                                Files.writeString(folder.resolve("Line.java"), GENERATED)
                                        .toString()))
                .isZero();
        written = Files.readAllBytes(folder.resolve("Written.class"));
    }

    @Test
    void describesEachMutantAtItsLineAndMakesNoneInLoggingOrTheCompilersCode() {
        List<Mutation> all = new ClassMutations(written).all();
        List<String> lines = WRITTEN.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            int number = i + 1;
            assertThat(String.join(
                            "; ",
                            all.stream()
                                    .filter(each -> each.line() == number)
                                    .map(Mutation::change)
                                    .toList()))
                    .as(lines.get(i))
                    .isEqualTo(lines.get(i).replaceFirst("^[^/]*(// ?)?", ""));
        }
    }

    @Test
    void leavesLomboksCodeOutOfMutantsAndCoverage() throws Exception {
        byte[] line = Files.readAllBytes(folder.resolve("Line.class"));

        assertThat(new ClassMutations(line).all()).extracting(Mutation::change).containsExactly("returns 0 instead");
        assertThat(new ClassMutations(Files.readAllBytes(folder.resolve("Line$LineBuilder.class"))).all())
                .isEmpty();
        assertThat(new ProbeLayout(line).methods())
                .allSatisfy(method -> assertThat(method.branches()).isEmpty())
                .filteredOn(method -> method.segments().stream().anyMatch(segment -> !segment.made()))
                .extracting(method -> method.node().name)
                .containsExactly("times");
    }

    @Test
    void aMutantThatIsSwitchedOnDoesAsItsOwnClassDoesAndOneThatIsNotInfectedAsTheRealCode() throws Exception {
        int count = new ClassMutations(written).all().size();
        Map<Integer, Integer> ids = new HashMap<>();
        for (int id = 0; id < count; id++) {
            ids.put(id, id);
        }
        byte[] switched = MutantSwitchWriter.write(written, ids, name -> true).bytes();
        MutantSwitch.prepare(count, type -> {});
        for (int input = 0; input < 6; input++) {
            Object real = run(switched, MutantSwitch.OFF, input);
            MutantSwitch.Tally tally = MutantSwitch.stop();
            for (int id = 0; id < count; id++) {
                byte[] alone = MutantSwitchWriter.write(ClassMutations.apply(written, id), Map.of(), name -> true)
                        .bytes();
                Object outcome = run(alone, id, input);

                assertThat(run(switched, id, input)).isEqualTo(outcome);
                assertThat(tally.infected().get(id) || outcome.equals(real))
                        .as("mutant %d with %d", id, input)
                        .isTrue();
            }
        }
    }

    /** The result, or the class of what was thrown. */
    private static Object run(byte[] bytes, int mutant, int input) throws ReflectiveOperationException {
        Class<?> type = new ClassLoader(ClassMutationsTest.class.getClassLoader()) {
            Class<?> define() {
                return defineClass("Written", bytes, 0, bytes.length);
            }
        }.define();
        MutantSwitch.start(mutant, 1000);
        try {
            return type.getMethod("run", int.class).invoke(null, input);
        } catch (InvocationTargetException e) {
            return e.getTargetException().getClass();
        }
    }
}
