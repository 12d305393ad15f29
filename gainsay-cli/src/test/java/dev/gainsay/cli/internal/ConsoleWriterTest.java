package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class ConsoleWriterTest {
    private static final String TEXT = "café →";

    private static byte[] written(String system, String property, String encoding) throws IOException {
        Properties properties = new Properties();
        properties.putAll(Map.of("os.name", system, "native.encoding", "Cp1252", property, encoding));
        var bytes = new ByteArrayOutputStream();
        try (Writer writer = ConsoleWriter.of(bytes, "stdout", properties)) {
            writer.write(TEXT);
        }
        return bytes.toByteArray();
    }

    @Test
    void aConsoleGetsItsCodePageAndLosesNoCharacter() throws IOException {
        byte[] expected = "café \\u2192".getBytes("cp437");

        assertThat(written("Windows 11", "sun.stdout.encoding", "cp437")).isEqualTo(expected);
        assertThat(written("Windows 11", "stdout.encoding", "cp437")).isEqualTo(expected);
    }

    @Test
    void allElseGetsUtf8() throws IOException {
        byte[] expected = TEXT.getBytes(UTF_8);

        assertThat(written("Windows 11", "stdout.encoding", "Cp1252")).isEqualTo(expected);
        assertThat(written("Windows 11", "sun.stderr.encoding", "cp437")).isEqualTo(expected);
        assertThat(written("Linux", "stdout.encoding", "ANSI_X3.4-1968")).isEqualTo(expected);
    }
}
