package dev.gainsay.internal.guide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.TrialBody;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeededSearchTest {
    @Test
    void triesASeedAsItIsAndThenWithoutEachOfItsSteps() {
        List<String> tried = new ArrayList<>();
        TrialBody body = tape -> {
            List<Long> steps = new ArrayList<>();
            for (int i = 0; tape.more(i, 0, 0, 9); i++) {
                steps.add(tape.integer(0, 9));
                tape.close();
            }
            tried.add(steps + tape.text(0, 99));
            return Outcome.PASSED;
        };
        Choices more = Choices.of(Kind.BOOLEAN, 1);
        GuidedSearch search = new GuidedSearch(1, new Vocabulary(), new SharedParts());
        search.seed(Choices.join(List.of(
                more,
                Choices.of(Kind.INTEGER, 7),
                more,
                Choices.of(Kind.INTEGER, 8),
                Choices.of(Kind.BOOLEAN, 0),
                Choices.ofText("text"))));

        while (search.isAtSeeds()) {
            search.next(body);
        }

        assertThat(tried.stream().distinct()).containsExactly("[7, 8]text", "[8]text", "[7]text");
    }
}
