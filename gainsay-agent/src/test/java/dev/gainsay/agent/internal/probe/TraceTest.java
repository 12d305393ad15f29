package dev.gainsay.agent.internal.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.internal.guide.GuidedSearch;
import dev.gainsay.internal.guide.SharedParts;
import dev.gainsay.internal.guide.Vocabulary;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TraceTest {
    private final Feedback feedback = new GuidedSearch(1, new Vocabulary(), new SharedParts()).feedback();

    private static Trace through(int... blocks) {
        Trace trace = new Trace(0);
        trace.restart(100, null);
        IntStream.of(blocks).forEach(block -> trace.enterBlock(block, 0));
        return trace;
    }

    @Test
    void aBlockThatOnlyOneSideEntersIsNewsOnceForEachSide() {
        assertThat(through(100, 200).reportDivergence(through(100, 200), feedback))
                .isFalse();
        assertThat(through(100, 200).reportDivergence(through(100), feedback)).isTrue();
        assertThat(through(100, 200).reportDivergence(through(100), feedback)).isFalse();
        assertThat(through(100).reportDivergence(through(100, 200), feedback)).isTrue();
    }
}
