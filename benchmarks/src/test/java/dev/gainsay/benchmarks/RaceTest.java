package dev.gainsay.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Result;
import dev.gainsay.Status;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RaceTest {
    @ParameterizedTest
    @EnumSource
    void isFoundAndReplays(Race race) {
        assertThat(Races.found(race, 3)).isEqualTo(3);
        assertThat(Races.replayed(race, 10)).isEqualTo(10);
    }

    @ParameterizedTest
    @EnumSource
    void passesOnceCorrected(Race race) {
        Result result = race.property(true).tries(200).seed(1).run();
        assertThat(result.status()).as("%s", result).isEqualTo(Status.PASSED);
    }
}
