package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gainsay;
import dev.gainsay.Gens;
import dev.gainsay.internal.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AcceptancesTest {
    private static final String LINE = "shop.Prices#net(int,long[]) 0123456789abcdef none";

    @TempDir
    Path folder;

    @Test
    void keepsWhateverTheFileHeldOrRefusesItByLine() {
        List<String> pieces = List.of(
                LINE,
                "shop.A#b() none none",
                "#",
                " format 2",
                "\n",
                "\r\n",
                "\r",
                " ",
                "\t",
                "(",
                "\uFEFF",
                "\u00A0",
                "é");
        Path file = folder.resolve(Acceptances.FILE);
        Gainsay.forAll(Gens.lists(Gens.ints(0, pieces.size() - 1).map(pieces::get), 0, 8), parts -> {
                    String before = String.join("", parts);
                    Files.writeString(file, before);
                    Acceptances acceptances = new Acceptances(folder);
                    Set<String> expected = new HashSet<>(Set.of(LINE));
                    try {
                        expected.addAll(acceptances.accepted());
                    } catch (BadInput refusal) {
                        assertThat(refusal.getMessage()).containsPattern("accepted.txt(, line \\d+,| has format 2)");
                        return;
                    }
                    acceptances.accept(List.of(LINE));

                    assertThat(acceptances.accepted()).isEqualTo(expected);
                    assertThat(Files.readString(file)).startsWith(before);
                })
                .seed(1)
                .check();
    }
}
