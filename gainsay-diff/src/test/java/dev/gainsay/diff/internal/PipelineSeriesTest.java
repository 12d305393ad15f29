package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.diff.internal.PipelineSeries.ProjectPart;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.store.StorageOptions;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.DataFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineSeriesTest {
    @TempDir
    Path folder;

    private ProjectPart part(String name, String... types) throws IOException {
        EditedClasses.of(folder.resolve(name), types);
        List<SideBuild> sides = Stream.of("old", "new")
                .map(side -> List.of(folder.resolve(name).resolve(side)))
                .map(classes ->
                        new SideBuild("side", classes, classes, Environment.CURRENT.with(List.of("-Dshop.rate=7"))))
                .toList();
        var keeping = new StorageOptions(new DataFolder(folder.resolve("store")), false, true, false, List.of());
        return new ProjectPart(sides.get(0), sides.get(1), keeping, true);
    }

    private Report run(List<ProjectPart> parts, String... only) throws Exception {
        var options = new Options(
                new Filter(List.of(only), List.of()), Duration.ofMinutes(5), 1, 1, List.of(), false, Set.of());
        return new PipelineSeries(
                        parts,
                        options,
                        (part, share) -> Pipeline.diff(part.old(), part.next(), share, false, EditedClasses.SILENT))
                .run(Files.createTempDirectory(folder, "scratch"));
    }

    @Test
    void eachPartHasItsOwnClassesAndFindings() throws Exception {
        List<ProjectPart> parts = List.of(
                part("a", "public class Rate { public static int of() { return «1¦2»; } }"),
                part(
                        "b",
                        "public class Rate { public static int of() { return «3¦4»; } }",
                        "public class Tax { public static Object of() { return «0¦Integer.getInteger(\"shop.rate\")»; } }"));

        Report report = run(parts, "shop.Rate", "shop.Tax");

        var examples = report.with(Verdict.DIFFERS).stream()
                .map(method -> method.examples().get(0))
                .toList();
        assertThat(examples)
                .map(example -> example.next().toString())
                .containsExactly("returns 2", "returns 4", "returns 7");
        assertThat(examples).map(example -> example.cause().change()).doesNotHaveDuplicates();
        assertThat(report.completeness().examined()).isEqualTo(3);
        assertThatThrownBy(() -> run(parts, "shop.Toll")).isInstanceOf(BadInput.class);
    }
}
