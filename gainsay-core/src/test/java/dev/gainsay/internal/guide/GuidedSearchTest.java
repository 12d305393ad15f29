package dev.gainsay.internal.guide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.TrialBody;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GuidedSearchTest {
    @Test
    void writesTextsInWhichAFewOfTheCodesTokensRecur() {
        Vocabulary vocabulary = new Vocabulary();
        "*_[]!<>&#`".chars().forEach(token -> vocabulary.add((char) token));
        GuidedSearch search = new GuidedSearch(1, vocabulary, new SharedParts());
        List<String> tried = new ArrayList<>();
        TrialBody body = tape -> {
            tried.add(tape.text(0, 99));
            search.feedback().reached(Math.min(3, tried.get(tried.size() - 1).length()));
            return Outcome.PASSED;
        };

        while (tried.size() < 20_000) {
            search.next(body);
        }

        assertThat(tried).anyMatch(text -> text.matches("(?s).*(#+a+){4}#.*"));
    }

    @Test
    void seldomMutatesAnInputThatTakesManySteps() {
        Chance chance = new Chance(1);
        Corpus corpus = new Corpus();
        for (long steps : List.of(100L, 1_000_000L)) {
            corpus.add(new CorpusEntry(Choices.NONE, List.of(), List.of(), steps), 0, true, chance);
        }

        assertThat(Stream.generate(() -> corpus.pick(chance)).limit(1000).filter(entry -> entry.steps() > 100))
                .hasSizeBetween(1, 300);
    }
}
