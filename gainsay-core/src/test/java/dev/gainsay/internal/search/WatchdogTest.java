package dev.gainsay.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.schedule.Schedules;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.usage.Jvm;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class WatchdogTest {
    public static void main(String[] arguments) {
        System.out.print("default: " + isEnded(500, true) + ", set: " + isEnded(600_000, false));
    }

    private static boolean isEnded(long pause, boolean byDefault) {
        Attempt attempt = new Attempt(any -> Thread.sleep(pause), new Schedules(1, 1));
        return new Watchdog(attempt, Duration.ofMillis(10), byDefault).guard(() -> attempt.run(new Tape()), true)
                != null;
    }

    /** The agent waits for an exception that never comes, so it opens no socket. */
    @Test
    void underADebuggerOnlyATimeOutThatWasSetEndsATry() throws Exception {
        assertThat(Jvm.run(WatchdogTest.class, "-agentlib:jdwp=transport=dt_socket,server=y,onthrow=Never,launch=none"))
                .isEqualTo("default: false, set: true");
        assertThat(isEnded(600_000, true)).isTrue();
    }
}
