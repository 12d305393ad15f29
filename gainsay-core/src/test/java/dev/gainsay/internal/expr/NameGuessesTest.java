package dev.gainsay.internal.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.gainsay.internal.expr.NameGuesses.TextFormat;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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

    interface CityRepository {
        Optional<String> findCityByName(String name);

        boolean existsByName(String name);

        long countByNameAndPostCode(String name, int code);

        List<String> findAllByOrderByNameDesc();

        int getCityCount();

        String getFirstName();

        int getLimit();

        boolean getFlag();

        String findOrCreate(String name);
    }

    @Test
    void readsWhatALookupLooksFor() {
        Map<String, String> lookups = new TreeMap<>();
        for (Method method : CityRepository.class.getMethods()) {
            NameGuesses.Lookup lookup = NameGuesses.lookup(CityRepository.class, method);
            if (lookup != null) {
                lookups.put(method.getName(), lookup.result() + " " + lookup.criteria());
            }
        }

        assertThat(lookups)
                .containsOnly(
                        entry("findCityByName", "OBJECTS [name]"),
                        entry("existsByName", "PRESENCE [name]"),
                        entry("countByNameAndPostCode", "COUNT [name, post code]"),
                        entry("findAllByOrderByNameDesc", "OBJECTS []"),
                        entry("getCityCount", "COUNT []"),
                        entry("getFirstName", "OBJECTS [first name]"));
    }

    @Test
    void findsAFormatOnlyAtTheStartOfAWord() {
        assertThat(NameGuesses.formatsIn("net.URIBuilder parseDate")).containsExactly(TextFormat.URL, TextFormat.DATE);
        assertThat(NameGuesses.formatsIn("security.Profile update")).isEmpty();
    }
}
