package dev.gainsay.prove.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** For a long run, set {@code -Dsoundness.programs} and {@code -Dsoundness.seed}. */
@Tag("slow")
class SoundnessTest {
    /** For one proof. A machine too slow to prove enough in one gets the next. */
    private static final List<Duration> BUDGETS =
            List.of(Duration.ofMillis(500), Duration.ofSeconds(4), Duration.ofSeconds(30));

    @TempDir
    Path folder;

    @Test
    void noRunContradictsAProofOrAnAbstractState(TestReporter reporter) {
        int programs = Integer.getInteger("soundness.programs", 50);
        int proofs = 0;
        for (Duration budget : BUDGETS) {
            try (Soundness soundness = new Soundness(folder, budget)) {
                assertThat(soundness.search(Long.getLong("soundness.seed", 1), programs))
                        .isEmpty();
                reporter.publishEntry(soundness.tally.toString());
                proofs = Math.min(
                        soundness.tally.getOrDefault("versions proved", 0),
                        soundness.tally.getOrDefault("asserts proved", 0));
            }
            if (proofs > programs / 10) {
                break;
            }
        }
        assertThat(proofs).as("proofs of the rarer kind").isGreaterThan(programs / 10);
    }

    @Test
    void noRunContradictsAProofAboutCollections(TestReporter reporter) throws Exception {
        int programs = Integer.getInteger("soundness.programs", 50);
        int proofs = 0;
        for (int i = 0; i < BUDGETS.size() && proofs <= programs / 10; i++) {
            try (CollectionSoundness soundness = new CollectionSoundness(folder, BUDGETS.get(i))) {
                assertThat(soundness.search(Long.getLong("soundness.seed", 1), programs))
                        .isEmpty();
                reporter.publishEntry(soundness.tally.toString());
                proofs = soundness.tally.getOrDefault("versions proved", 0);
            }
        }
        assertThat(proofs).as("proofs").isGreaterThan(programs / 10);
    }

    /** The model of a given map answers {@code keySet} with the values. */
    @Test
    void catchesAFaultPlantedInAModel() throws ReflectiveOperationException {
        assertThat(searchWith(CollectionSoundness.class, "model.GivenModel", "keys", "values"))
                .contains("proved the same, but");
    }

    /** Each bug is planted by changing one name or text in a class of the prover. */
    @ParameterizedTest
    @CsvSource({
        // The solver compares integers as if they had no sign.
        "solve.SmtScript, '(bvslt ', '(bvult '",
        // Invariants are checked on entry twice, and never across an iteration.
        "loop.Induction, next, first"
    })
    void catchesABugPlantedInTheProver(String victim, String right, String wrong) throws ReflectiveOperationException {
        assertThat(searchWith(Soundness.class, victim, right, wrong)).containsAnyOf("is outside", ", but ");
    }

    private String searchWith(Class<?> searcher, String victim, String right, String wrong)
            throws ReflectiveOperationException {
        ClassLoader honest = getClass().getClassLoader();
        String prover = getClass().getPackageName();
        ClassLoader buggy = new ClassLoader(honest) {
            /** The prover reads a model's class file. */
            @Override
            public InputStream getResourceAsStream(String file) {
                String name = prover + "." + victim;
                return file.equals(name.replace('.', '/') + ".class")
                        ? new java.io.ByteArrayInputStream(plant(honest, name, Map.of(right, wrong)))
                        : super.getResourceAsStream(file);
            }

            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                Class<?> known = name.startsWith(prover) ? findLoadedClass(name) : super.loadClass(name, resolve);
                if (known != null) {
                    return known;
                }
                byte[] bytes =
                        plant(honest, name, name.equals(prover + "." + victim) ? Map.of(right, wrong) : Map.of());
                return defineClass(
                        name, bytes, 0, bytes.length, honest.loadClass(name).getProtectionDomain());
            }
        };
        Method search = buggy.loadClass(searcher.getName())
                .getMethod("search", Path.class, Duration.class, long.class, int.class);
        Object violation = "";
        for (int i = 0; i < BUDGETS.size() && violation.equals(""); i++) {
            violation = search.invoke(null, folder, BUDGETS.get(i).multipliedBy(2), 1, 200);
        }
        return (String) violation;
    }

    private static byte[] plant(ClassLoader from, String name, Map<String, String> changes) {
        try (InputStream in = from.getResourceAsStream(name.replace('.', '/') + ".class")) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(in)
                    .accept(
                            new ClassRemapper(writer, new Remapper(Opcodes.ASM9) {
                                @Override
                                public String mapMethodName(String owner, String method, String descriptor) {
                                    return owner.endsWith("Loop$Variable") || owner.endsWith("Primitives")
                                            ? changes.getOrDefault(method, method)
                                            : method;
                                }

                                @Override
                                public Object mapValue(Object value) {
                                    return value instanceof String text
                                            ? changes.getOrDefault(text.replace("\1", ""), "")
                                                    .transform(to -> to.isEmpty() ? text : to + "\1")
                                            : super.mapValue(value);
                                }
                            }),
                            0);
            return writer.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
