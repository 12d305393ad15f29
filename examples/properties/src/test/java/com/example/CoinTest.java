package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Check;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Result;
import dev.gainsay.Status;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A test that passes says little until its inputs are known to reach the boundary. */
class CoinTest {
    private static Check addsOrOverflows(Gen<Integer> values) {
        return Gainsay.property(trial -> {
            Coin a = trial.draw("a", values.map(Coin::new));
            Coin b = trial.draw("b", values.map(Coin::new));
            int sum = a.value() + b.value();
            trial.cover(1, Math.abs(sum - Coin.MAX) < 3, "boundary");
            assertThat(a.add(b)).isEqualTo(sum <= Coin.MAX ? Optional.of(new Coin(sum)) : Optional.empty());
        });
    }

    @Test
    void uniformCoinsPassBecauseTheyStarveTheBoundary() {
        Check uniform = addsOrOverflows(Gens.uniformInts(0, Coin.MAX)).seed(1);

        assertThat(uniform.run().status()).isEqualTo(Status.PASSED);
        Result checked = uniform.checkCoverage().run();
        assertThat(checked.status()).isEqualTo(Status.INSUFFICIENT_COVERAGE);
        assertThat(checked.toString()).contains("too few inputs labelled \"boundary\"");
    }

    @Test
    void theDefaultCoinsFindTheBugOnEverySeed() {
        for (int seed = 1; seed <= 100; seed++) {
            Result result = addsOrOverflows(Gens.ints(0, Coin.MAX)).seed(seed).run();

            assertThat(result.counterexample()).containsExactly(new Coin(0), new Coin(1_000_000));
        }
    }
}
