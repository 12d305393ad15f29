package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Property;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.testkit.engine.EngineTestKit;

/** The files in {@code src/test/stored} are as release 0.1 wrote them, and every later release must read them so. */
class StoredDataTest {
    private Folder stored;

    @BeforeEach
    void copyTheSample(@TempDir Path temp) {
        stored = new Folder(temp).with("XDG_CACHE_HOME", Built.CACHE.toString());
        stored.succeed("cp", "-R", Path.of("src/test/stored/0.1").toAbsolutePath() + "/.", ".");
    }

    record Order(String customer, List<Long> cents, Optional<LocalDate> due, double weight, boolean gift) {}

    /** A failure is stored under its property's class, name and parameter types, so these must not change. */
    static class Orders {
        static final List<Order> SEEN = new ArrayList<>();

        @Property(tries = 1)
        void areAccepted(@ForAll Order order) {
            SEEN.add(order);
        }
    }

    @Test
    void aStoredFailureIsTriedFirstWithTheSameValues() {
        EngineTestKit.engine("junit-jupiter")
                .configurationParameter(
                        "gainsay.store", stored.path().resolve("store").toString())
                .selectors(selectClass(Orders.class))
                .execute();
        assertThat(Orders.SEEN)
                .first()
                .isEqualTo(new Order("aab", List.of(0L, -301L), Optional.of(LocalDate.of(2031, 1, 1)), 2.0, true));
    }

    @Test
    void anAcceptedChangeStaysAccepted() throws IOException {
        Shop.writeNew(Shop.writeOld(stored, "old/"), "new/");
        assertThat(stored.succeed(Built.LAUNCHER.toString(), "diff", "old", "new"))
                .contains("1 accepted");
    }

    @Test
    void aShardsReportCanStillBeMerged() {
        assertThat(stored.run(Built.LAUNCHER.toString(), "merge", "shard.json").expecting(1))
                .contains(Shop.FINDING, "old: returns 0", "new: returns 499");
    }
}
