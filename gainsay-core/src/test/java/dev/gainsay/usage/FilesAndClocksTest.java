package dev.gainsay.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Laws;
import dev.gainsay.ManualClock;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Properties about code that takes a {@code Path} or a {@code Clock}. */
class FilesAndClocksTest {
    private static final String FOLDER = "Files.createTempDirectory(\"\")";

    private static <T> String failure(Gen<T> gen, Predicate<T> fails) {
        return Laws.valid(gen, fails.negate()).seed(1).run().toString().replaceAll("\\s", "");
    }

    @Test
    void aPathIsAFileAFolderOrNothingAndIsGoneAfterItsTry() {
        List<Path> paths = new ArrayList<>();
        List<String> sorts = new ArrayList<>();
        Laws.valid(Gens.of(Path.class), path -> {
                    assertThat(paths).noneMatch(Files::exists);
                    sorts.add(Files.isRegularFile(path) + " " + Files.isDirectory(path));
                    return paths.add(path);
                })
                .seed(1)
                .tries(60)
                .check();
        assertThat(sorts).containsOnly("true false", "false true", "false false");
        assertThat(paths).noneMatch(Files::exists);
    }

    @Test
    void aFileShrinksAndPrintsAsJavaThatMakesIt() {
        assertThat(failure(Gens.textFiles(Gens.strings()), file -> file.toFile().length() > 1))
                .contains("Files.writeString(" + FOLDER + ".resolve(\"a\"),\"aa\")");
        assertThat(failure(
                        Gens.files(Gens.of(byte[].class)), file -> file.toFile().length() > 0))
                .contains("Files.write(" + FOLDER + ".resolve(\"a\"),newbyte[]{0})");
    }

    @Test
    void aFolderShrinksToTheEntriesThatMatter() {
        assertThat(failure(
                        Gens.folders(Gens.strings()),
                        folder -> folder.toFile().listFiles(File::isDirectory).length > 0))
                .contains("Files.createDirectory(" + FOLDER + ".resolve(\"a\")).getParent()");
    }

    @Test
    void filesThatWereMadeBeforeACheckOutliveIt() {
        Path before = Gens.textFiles(Gens.just("kept")).samples(1, 1).get(0);
        Laws.valid(Gens.of(Path.class), Path::isAbsolute).seed(1).tries(5).check();
        assertThat(before).hasContent("kept");
    }

    @Test
    void aClockStartsWhereADayIsNot24Hours() {
        assertThat(failure(Gens.of(ManualClock.class), clock -> {
                    ZonedDateTime tomorrow = ZonedDateTime.now(clock).plusDays(1);
                    clock.advance(Duration.ofHours(24));
                    return !ZonedDateTime.now(clock).equals(tomorrow);
                }))
                .contains("newManualClock(ZonedDateTime.");
    }

    @Test
    void aClockMovesInEveryZoneAtOnce() {
        ManualClock clock = new ManualClock(ZonedDateTime.parse("2024-02-28T23:00Z"));
        Clock east = clock.withZone(ZoneOffset.ofHours(2));
        clock.advance(Duration.ofDays(1));
        assertThat(LocalDate.now(clock)).isEqualTo("2024-02-29");
        assertThat(LocalDate.now(east)).isEqualTo("2024-03-01");
    }
}
