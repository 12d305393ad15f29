package dev.gainsay.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreOfRowsTest {
    private static final Store.Layout<Integer> NUMBERS = new Store.Layout<>(
            "numbers",
            "numbers 1",
            number -> List.of(List.of(number.toString())),
            rows -> Integer.valueOf(rows.get(0).get(0)));

    @Test
    void whatCannotBeReadIsNamedAndTheRestStillOpens(@TempDir Path root) throws IOException {
        List<String> warnings = new ArrayList<>();
        var store = new Store<>(new DataFolder(root), NUMBERS, warnings::add);
        store.save("whole", 7);
        Files.writeString(store.file("cut"), "numbers 1\n8");
        Files.write(store.file("later"), Rows.write("numbers 2", List.of(List.of("9"))));
        Files.write(store.file("empty"), Rows.write("numbers 1", List.of()));

        assertThat(store.find("whole")).contains(7);
        assertThat(store.find("absent")).isEmpty();
        assertThat(warnings).isEmpty();
        assertThat(store.all()).containsExactly(7);
        assertThat(warnings).hasSize(3).contains("Ignoring " + store.file("cut") + ": it is damaged.");
    }
}
