package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    private final StringWriter err = new StringWriter();
    private Duration now = Duration.ZERO;

    private ProgressLine progress(boolean live) {
        return new ProgressLine(new PrintWriter(err, true), live, () -> now.toNanos());
    }

    @Test
    void aLogGetsAPlainLineEveryTenSeconds() {
        try (ProgressLine progress = progress(false)) {
            for (int second = 0; second < 25; second++) {
                now = Duration.ofSeconds(second);
                progress.update(second / 40.0, "searching");
            }
        }
        assertThat(err.toString().lines()).containsExactly("25% searching", "50% searching");
    }

    @Test
    void aTerminalGetsABarThatIsErasedAtTheEnd() {
        ProgressLine progress = progress(true);
        progress.update(0.5, "searching");
        progress.close();
        now = Duration.ofSeconds(1);
        progress.update(0.6, "late");
        assertThat(err.toString())
                .contains("[##########----------] 50% searching")
                .doesNotContain("\n", "late")
                .endsWith("\r\033[K");
    }
}
