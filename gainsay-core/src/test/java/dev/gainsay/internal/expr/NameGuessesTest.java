package dev.gainsay.internal.expr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.expr.NameGuesses.TextFormat;
import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NameGuessesTest {
    interface Bank {
        int creditLimit();

        int rateFor(String currency);

        boolean hasAccount(String name);

        int commit();

        int executeUpdate();

        int findOrCreate(String name);

        int frobnicate(int amount);
    }

    @Test
    void takesACallForAQuestionOnlyIfItPlainlyIsOne() {
        assertThat(Stream.of(Bank.class.getMethods())
                        .filter(method -> NameGuesses.isPlainlyQuestion(Bank.class, method))
                        .map(Method::getName))
                .containsExactlyInAnyOrder("creditLimit", "rateFor", "hasAccount");
    }

    @Test
    void findsAFormatOnlyAtTheStartOfAWord() {
        assertThat(NameGuesses.formatsIn("net.URIBuilder parseDate")).containsExactly(TextFormat.URL, TextFormat.DATE);
        assertThat(NameGuesses.formatsIn("security.Profile update")).isEmpty();
    }
}
