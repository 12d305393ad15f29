package dev.gainsay.diff.internal.mutation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.SideBuild;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.suite.SampleProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MutantListerTest {
    private static final String GATE = """
            public class Gate {
                public static int open(int age,
                        int fee) {
                    if (age < 0
                            || fee > 0) {
                        return 7;
                    }
                    return fee;
                }
            }""";

    @Test
    void findsTheCodeOfAChangedLineThatTheCompilerDidNotNumber(@TempDir Path folder) throws IOException {
        List<Path> classes = SampleProject.of(folder, GATE).classes();
        SideBuild build = new SideBuild("real", classes, classes, Environment.CURRENT);
        IntFunction<List<String>> changesIn = changed -> MutantLister.list(
                        List.of(new MutationScope.ModuleCode(
                                build,
                                file -> new MutationScope.SourceText(
                                        file, GATE.lines().toList(), line -> line == changed))),
                        Filter.ALL)
                .stream()
                .map(mutant -> mutant.fault.change())
                .toList();

        assertThat(changesIn.apply(5)).contains("> becomes >=").doesNotContain("7 becomes 8");
        assertThat(changesIn.apply(6)).containsExactly("7 becomes 8", "returns 0 instead");
        assertThat(changesIn.apply(7)).isEmpty();
    }
}
