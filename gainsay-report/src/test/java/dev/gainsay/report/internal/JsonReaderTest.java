package dev.gainsay.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gainsay;
import dev.gainsay.Gens;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.internal.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JsonReaderTest {
    private static final Presentation AS_IS = new Presentation(false, null, file -> file);

    private static Report read(String json) {
        return JsonReader.read("shard.json", json.getBytes(UTF_8));
    }

    @Test
    void readsWhatWasWritten() {
        Gainsay.forAll(Reports.HOSTILE, text -> {
                    Report report = Reports.diff(text, 2);
                    assertThat(read(Format.JSON.write(report, AS_IS))).isEqualTo(report);
                })
                .seed(1)
                .tries(200)
                .check();
    }

    @Test
    void readsAFileAsAShellSavedIt() {
        Report report = Reports.diff("text", 1);
        String saved = "\uFEFF\r\n" + Format.JSON.write(report, AS_IS).replace("\n", "\r\n");

        assertThat(read(saved)).isEqualTo(report);
        assertThat(JsonReader.read("shard.json", saved.getBytes(java.nio.charset.StandardCharsets.UTF_16LE)))
                .isEqualTo(report);
    }

    @Test
    void refusesADamagedFileByNameOrGivesAReportThatEveryFormatTakes() {
        List<String> tokens =
                List.of(Format.JSON.write(Reports.diff("text", 1), AS_IS).split("(?<=[ ,])|(?=,)"));
        List<String> strays = List.of("", "null", "-1", "1e99", "\"\"", "[]", "{}", "\"proved\"", "\"hangs\"");
        Gainsay.property(trial -> {
                    List<String> damaged = new ArrayList<>(tokens);
                    damaged.set(
                            trial.draw(Gens.uniformInts(0, tokens.size() - 1)),
                            strays.get(trial.draw(Gens.uniformInts(0, strays.size() - 1))));
                    try {
                        Report report = read(String.join("", damaged));
                        Stream.of(Format.values())
                                .forEach(format ->
                                        assertThat(format.write(report, AS_IS)).isNotBlank());
                    } catch (BadInput refusal) {
                        assertThat(refusal).hasMessageStartingWith("shard.json ");
                    }
                })
                .seed(1)
                .tries(3000)
                .check();
    }
}
