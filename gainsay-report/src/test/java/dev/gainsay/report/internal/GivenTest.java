package dev.gainsay.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.agent.internal.simulation.FileState;
import dev.gainsay.agent.internal.simulation.Surroundings;
import dev.gainsay.diff.internal.result.Given;
import dev.gainsay.diff.internal.result.Report;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How reports show an example's surroundings. */
class GivenTest {
    private static final Presentation AS_IS = new Presentation(false, null, file -> file);
    private static final String OWN_FILE = Surroundings.ARGUMENT_FOLDER + "/a";

    private static final Given EVERYTHING = new Given(
            EnumSet.allOf(Given.Part.class),
            Map.of(
                    "text", FileState.of("é\n".getBytes(UTF_8)),
                    "bytes", FileState.of(new byte[] {-1}),
                    "long", FileState.filled(100_000),
                    "uploads", FileState.FOLDER),
            Map.of("REGION", "north"),
            Map.of("size", "7"),
            List.of("HOST"),
            List.of("port"),
            Instant.parse("2024-02-29T00:00:00Z"),
            12L,
            "It needs the simulated clock.");

    private static final Given A_FILE = new Given(
            Set.of(Given.Part.FILES),
            Map.of(OWN_FILE, FileState.filled(100_000)),
            Map.of(),
            Map.of(),
            List.of(),
            List.of(),
            null,
            null,
            "");

    @ParameterizedTest
    @EnumSource
    void everyFormatShowsIt(Format format) {
        assertThat(format.write(Reports.example("text", EVERYTHING), AS_IS))
                .contains("uploads", "100000", "REGION", "north", "2024-02-29T00:00:00Z")
                .doesNotContain("a".repeat(200));
    }

    @Test
    void jsonKeepsAllOfIt() {
        Report report = Reports.example("text", EVERYTHING);
        assertThat(JsonReader.read(
                        "shard.json", Format.JSON.write(report, AS_IS).getBytes(UTF_8)))
                .isEqualTo(report);
    }

    @Test
    void jsonKeepsWhyThereCanBeNoTestEvenIfNothingIsGiven() {
        Given given = new Given(
                Set.of(), Map.of(), Map.of(), Map.of(), List.of(), List.of(), null, null, "It leaves work for later.");
        Report report = Reports.example("text", given);
        assertThat(JsonReader.read(
                        "shard.json", Format.JSON.write(report, AS_IS).getBytes(UTF_8)))
                .isEqualTo(report);
    }

    @Test
    void aTestGetsItsFilesInAFolderOfItsOwn() {
        assertThat(Format.JUNIT.write(Reports.example("read(new File(\"" + OWN_FILE + "\"))", A_FILE), AS_IS))
                .contains("TempDir", "\"a\".repeat(100000)", "new File(gainsayFolder + \"/a\")")
                .doesNotContain("Disabled");
    }

    @Test
    void aTestIsDisabledIfItWouldStillNameTheSimulatedFolder() {
        for (String code : List.of("readFixedName()", "copy(new File(\"%1$s\"), \"%1$s\")".formatted(OWN_FILE))) {
            assertThat(Format.JUNIT.write(Reports.example(code, A_FILE), AS_IS)).contains("Disabled(\"It names files");
        }
    }
}
