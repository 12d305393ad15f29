package dev.gainsay.junit.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SettingNamesTest {
    private static final Pattern IN_A_TABLE = Pattern.compile("(?<=\\| `|`, `)gainsay\\.[a-z.]+(?=`)");

    @Test
    void namesWhatIsMisspelt() {
        assertThat(SettingNames.complaints(List.of("gainsay.trys", "Gainsay.seed", "gainsay.tries", "junit.x")))
                .map(complaint -> complaint.substring(0, complaint.indexOf(' ')))
                .containsExactly("Gainsay.seed", "gainsay.trys");
    }

    @Test
    void knowsEverySettingOfTheManual() throws IOException {
        Path docs = Stream.iterate(Path.of("").toAbsolutePath(), Path::getParent)
                .map(folder -> folder.resolve("docs"))
                .filter(Files::isDirectory)
                .findFirst()
                .orElseThrow();
        List<String> documented = new ArrayList<>();
        try (Stream<Path> pages = Files.list(docs)) {
            for (Path page :
                    pages.filter(file -> file.toString().endsWith(".md")).toList()) {
                IN_A_TABLE.matcher(Files.readString(page)).results().forEach(name -> documented.add(name.group()));
            }
        }
        assertThat(documented).contains("gainsay.tries", "gainsay.store.limit");
        assertThat(SettingNames.complaints(documented)).isEmpty();
    }
}
