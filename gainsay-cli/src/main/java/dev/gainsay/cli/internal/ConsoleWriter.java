package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Locale;
import java.util.Properties;

/** Writes to a console of Windows in its code page. A character that it lacks is written as Java's escape for it. */
final class ConsoleWriter extends Writer {
    private final Writer console;
    private final CharsetEncoder codePage;

    private ConsoleWriter(OutputStream console, Charset codePage) {
        this.console = new OutputStreamWriter(console, codePage);
        this.codePage = codePage.newEncoder();
    }

    /** Files, pipes and the terminals of other systems get UTF-8. The {@code name} is {@code stdout} or {@code stderr}. */
    static Writer of(OutputStream stream, String name, Properties system) {
        // Since JDK 19 a pipe has an encoding too: the native one, which is never spelled as a console's is.
        String pipes = system.getProperty("native.encoding", "");
        String encoding =
                system.getProperty(name + ".encoding", system.getProperty("sun." + name + ".encoding", pipes));
        boolean isConsole = system.getProperty("os.name", "").startsWith("Windows") && !encoding.equals(pipes);
        if (isConsole
                && Charset.isSupported(encoding)
                && !Charset.forName(encoding).equals(UTF_8)) {
            return new ConsoleWriter(stream, Charset.forName(encoding));
        }
        return new OutputStreamWriter(stream, UTF_8);
    }

    @Override
    public void write(char[] text, int start, int length) throws IOException {
        for (int i = start; i < start + length; i++) {
            if (codePage.canEncode(text[i])) {
                console.write(text[i]);
            } else {
                console.write(String.format(Locale.ROOT, "\\u%04x", (int) text[i]));
            }
        }
    }

    @Override
    public void flush() throws IOException {
        console.flush();
    }

    @Override
    public void close() throws IOException {
        console.close();
    }
}
