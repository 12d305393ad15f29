package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.BadInput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

class MainTest {
    private static final Path HERE = Path.of("");

    @Command(name = "probe")
    static final class Probe implements Callable<Integer> {
        private final Callable<Integer> body;

        @Option(names = "--budget")
        Duration budget;

        Probe(Callable<Integer> body) {
            this.body = body;
        }

        @Override
        public Integer call() throws Exception {
            return body.call();
        }

        Ran run(String... arguments) {
            return Ran.on(HERE, terminal -> Main.run(new CommandLine(this), terminal, arguments));
        }
    }

    @Test
    void printsItsVersionAndHelp() {
        assertThat(Ran.gainsay(HERE, "--version").out()).matches("gainsay \\d+\\.\\d+\\.\\d+\\S*\\R");
        Ran help = Ran.gainsay(HERE, "--help");
        assertThat(help.exit()).isZero();
        assertThat(help.out()).startsWith("Usage: gainsay");
    }

    @Test
    void refusesBadUsageInOneLine() {
        Ran.gainsay(HERE).assertRefused("--help");
        Ran.gainsay(HERE, "frobnicate").assertRefused("frobnicate", "--help");
        Ran.gainsay(HERE, "reduce", "caf\uFFFD.json", "--", "false").assertRefused("LC_ALL");
    }

    @Test
    void badInputIsOneLineWhateverItQuotes() {
        new Probe(() -> {
                    throw new BadInput("No file a\nb\033[0m.");
                })
                .run()
                .assertRefused("No file a b [0m.");
    }

    @Test
    void aSmallHeapAndAFullDiskAreNoFaults() {
        new Probe(() -> {
                    throw new IllegalStateException(new OutOfMemoryError());
                })
                .run()
                .assertRefused("GAINSAY_OPTS=-Xmx");
        new Probe(() -> {
                    var elsewhere = new ExceptionInInitializerError("Exception " + new OutOfMemoryError());
                    throw new IllegalStateException(new NoClassDefFoundError().initCause(elsewhere));
                })
                .run()
                .assertRefused("GAINSAY_OPTS=-Xmx");

        var full = new OutputStream() {
            @Override
            public void write(int unwritten) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        assertThat(Main.run(Terminal.plain(full, OutputStream.nullOutputStream(), HERE), "--version"))
                .isEqualTo(Exit.BAD_INPUT);
    }

    @Test
    void anythingElseIsAFault() {
        Ran exception = new Probe(() -> Integer.parseInt("x")).run();
        assertThat(exception.exit()).isEqualTo(Exit.FAULT);
        assertThat(exception.err()).contains("NumberFormatException");
        Ran error = new Probe(() -> {
                    throw new StackOverflowError();
                })
                .run();
        assertThat(error.exit()).isEqualTo(Exit.FAULT);
    }

    @ParameterizedTest
    @CsvSource({"500ms,500", "60s,60000", "2m,120000", "1.5s,1500", "1h,3600000", "10,10000"})
    void readsDurations(String text, long millis) {
        var probe = new Probe(() -> Exit.FINDING);
        assertThat(probe.run("--budget", text).exit()).isEqualTo(Exit.FINDING);
        assertThat(probe.budget).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @ValueSource(strings = {"soon", "0s", "-1s", "99999999999999999999999h"})
    void refusesOtherDurations(String text) {
        new Probe(() -> Exit.OK).run("--budget=" + text).assertRefused("--budget", text);
    }

    @Test
    void coloursOnlyATerminalThatWantsIt() {
        assertThat(Terminal.colour(true, Map.of())).isTrue();
        assertThat(Terminal.colour(true, Map.of("NO_COLOR", ""))).isTrue();
        assertThat(Terminal.colour(true, Map.of("NO_COLOR", "1"))).isFalse();
        assertThat(Terminal.colour(true, Map.of("TERM", "dumb"))).isFalse();
        assertThat(Terminal.colour(false, Map.of())).isFalse();
    }
}
