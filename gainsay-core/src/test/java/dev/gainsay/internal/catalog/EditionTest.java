package dev.gainsay.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.store.StoredFailure;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.InternalAccess;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EditionTest {
    private static <T> List<T> samples(Class<T> type) {
        return Gens.of(type).samples(100, 1);
    }

    /** Each file holds tapes as its edition's release read them. Add to it, and never change what it has. */
    @ParameterizedTest
    @EnumSource
    void aTapeReadsAsItDidInItsEdition(Edition edition) throws IOException {
        try (InputStream in =
                EditionTest.class.getResourceAsStream(edition.name().toLowerCase(Locale.ROOT) + ".tsv")) {
            List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
            for (Class<?> model : Models.ALL) {
                Gen<?> gen = Gens.of(model);
                assertThat(lines.stream()
                                .map(line -> line.split("\t"))
                                .filter(row -> row[0].equals(model.getSimpleName())))
                        .isNotEmpty()
                        .allSatisfy(row -> assertThat(edition.during(() -> read(gen, row[1])))
                                .isEqualTo(row[2]));
            }
        }
    }

    private static String read(Gen<?> gen, String choices) {
        Plan<?> plan = InternalAccess.of(gen, Plan.class);
        Tape tape = new Tape();
        tape.replay(StoredFailure.choices(choices));
        assertThat(plan.value(tape)).isNotNull();
        tape.replay(StoredFailure.choices(choices));
        return JavaPrinter.brief(plan.expression(tape));
    }

    @Test
    void theLatestSetsEveryField() {
        assertThat(samples(Models.Letter.class)).allMatch(letter -> letter.address != null);
        assertThat(samples(Models.Letter.class))
                .extracting(letter -> letter.stamps.size())
                .containsOnly(0, 1, 2);
        assertThat(samples(Models.Fluent.class)).allMatch(fluent -> fluent.age != null && fluent.height != null);
        assertThat(samples(Models.Basket.class))
                .extracting(basket -> basket.entries.size())
                .containsOnly(1, 2, 3);
        assertThat(samples(Models.Account.class))
                .extracting(account -> account.open)
                .containsOnly(true, false);
        assertThat(samples(Models.Link.class)).allMatch(link -> link.target != null && link.visits != null);
    }

    @Test
    void theLatestHonoursComposedAndAssertedConstraintsWithoutAValidator() {
        assertThat(samples(Models.Coded.class)).allMatch(coded -> coded.code().matches("[x-z]{2,3}"));
        assertThat(samples(Models.Interval.class)).allMatch(Models.Interval::isInOrder);
    }
}
