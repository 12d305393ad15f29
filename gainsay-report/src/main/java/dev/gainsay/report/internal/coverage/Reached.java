package dev.gainsay.report.internal.coverage;

import dev.gainsay.agent.internal.cover.Grade;
import dev.gainsay.agent.internal.cover.ProbeLayout;
import dev.gainsay.agent.internal.cover.TestRecord;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** What all tests together did to the probes of one class file. */
public final class Reached {
    private final Path file;
    private final List<Path> classPath;
    private final ProbeLayout layout;
    private final Grade[] grades;
    private final Grade[] claims;
    private EarnedBlocks earned;
    private final @Nullable BitSet[] tests;
    private final @Nullable Input[] inputs;
    private final IdentityHashMap<ProbeLayout.Method, Insight> insights = new IdentityHashMap<>();

    /**
     * What the prover knows of a method.
     *
     * @param facts the invariants at the start of each block
     * @param dead the blocks that no run reaches
     */
    public record Insight(Map<Integer, List<String>> facts, BitSet dead, List<String> gaps) {}

    /** An input, and the number of the test that tried it. */
    public record Input(String text, int size, int test) {
        static final Comparator<Input> SIMPLEST = Comparator.<Input, Boolean>comparing(input -> input.size == 0)
                .thenComparingInt(Input::size)
                .thenComparingInt(input -> input.text.length());
    }

    Reached(Path file, List<Path> classPath, ProbeLayout layout) {
        this.file = file;
        this.classPath = classPath;
        this.layout = layout;
        grades = new Grade[layout.probes()];
        Arrays.fill(grades, Grade.UNREACHED);
        claims = grades.clone();
        earned = new EarnedBlocks(layout, new byte[0], List.of());
        tests = new BitSet[layout.probes()];
        inputs = new Input[layout.probes()];
    }

    /** Comes before any test is added. */
    void earnGradesBy(List<MutantResult> mutants) throws IOException {
        if (!mutants.isEmpty()) {
            earned = new EarnedBlocks(layout, Files.readAllBytes(file), mutants);
        }
    }

    /** The grade that a probe would have if all that its tests claim were so. */
    Grade claim(int probe) {
        return claims[probe];
    }

    long unearned() {
        return methods().stream()
                .flatMap(method -> entries(method).stream())
                .filter(entry -> !entry.made() && claims[entry.probe()] != grades[entry.probe()])
                .count();
    }

    void add(int test, TestRecord record, TestRecord.Reach reach) {
        Input input = new Input(reach.input(), reach.size(), test);
        reach.probes().stream().filter(probe -> probe < grades.length).forEach(probe -> {
            claims[probe] = claims[probe].or(reach.grade());
            boolean stands = reach.grade() == Grade.INCOMPLETE || earned.isEarned(probe, record);
            grades[probe] = grades[probe].or(stands ? reach.grade() : Grade.INCOMPLETE);
            BitSet those = Objects.requireNonNullElseGet(tests[probe], BitSet::new);
            those.set(test);
            tests[probe] = those;
            if (!input.text.isEmpty() && (inputs[probe] == null || Input.SIMPLEST.compare(input, inputs[probe]) < 0)) {
                inputs[probe] = input;
            }
        });
    }

    public Path file() {
        return file;
    }

    public List<Path> classPath() {
        return classPath;
    }

    public ProbeLayout layout() {
        return layout;
    }

    /** Those that someone wrote. */
    public List<ProbeLayout.Method> methods() {
        return layout.methods().stream()
                .filter(method -> method.segments().stream().anyMatch(segment -> !segment.made()))
                .toList();
    }

    /** As a reader knows it: {@code Money.add(Money)}. */
    public String name(ProbeLayout.Method method) {
        String name = method.node().name;
        String type = layout.name().replace('/', '.');
        return new MethodName(
                        type,
                        name.startsWith("lambda$") ? "lambda in " + name.split("\\$", -1)[1] : name,
                        Stream.of(Type.getArgumentTypes(method.node().desc))
                                .map(Type::getClassName)
                                .toList())
                .brief()
                .replace(".<clinit>()", " (static initialiser)");
    }

    public Grade grade(int probe) {
        return grades[probe];
    }

    BitSet tests(int probe) {
        return Objects.requireNonNullElseGet(tests[probe], BitSet::new);
    }

    @Nullable
    Input input(int probe) {
        return inputs[probe];
    }

    /** The segment with which each block starts. */
    public static List<ProbeLayout.Segment> entries(ProbeLayout.Method method) {
        List<ProbeLayout.Segment> entries = new ArrayList<>();
        for (ProbeLayout.Segment segment : method.segments()) {
            if (segment.block() == entries.size()) {
                entries.add(segment);
            }
        }
        return entries;
    }

    public Rank rank(ProbeLayout.Method method, ProbeLayout.Segment segment) {
        Insight insight = insights.get(method);
        Grade grade = grades[segment.probe()];
        return grade == Grade.UNREACHED && insight != null && insight.dead.get(segment.block())
                ? Rank.DEAD
                : Rank.of(grade);
    }

    public @Nullable Insight insight(ProbeLayout.Method method) {
        return insights.get(method);
    }

    public void learn(ProbeLayout.Method method, Insight insight) {
        insights.put(method, insight);
    }
}
