package dev.gainsay.agent.internal.sandbox;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** The JDK's own settings, which all class loaders share, as they were when this was made. */
@SuppressWarnings("SystemOut") // put back, never printed to
public final class JdkState {
    private static boolean touched;

    private final Locale locale = Locale.getDefault();
    private final TimeZone zone = TimeZone.getDefault();
    private final Properties properties = (Properties) System.getProperties().clone();
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;
    private final InputStream in = System.in;

    /** Says that the settings which are costly to restore may have changed. */
    public static void touch() {
        touched = true;
    }

    public void restore() {
        if (touched) {
            touched = false;
            Locale.setDefault(locale);
            TimeZone.setDefault(zone);
            System.setProperties((Properties) properties.clone());
        }
        if (System.out != out || System.err != err || System.in != in) {
            System.setOut(out);
            System.setErr(err);
            System.setIn(in);
        }
    }
}
