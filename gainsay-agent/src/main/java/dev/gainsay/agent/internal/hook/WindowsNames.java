package dev.gainsay.agent.internal.hook;

import java.util.regex.Pattern;

/** The names to which Windows gives a meaning of its own, in whatever folder they are. */
final class WindowsNames {
    /** The console, a serial port or a printer; or a part that may be taken for {@code ..} once its end is trimmed. */
    private static final Pattern ELSEWHERE = Pattern.compile(
            "(?is).*/(CON|CONIN\\$|CONOUT\\$|PRN|AUX|(COM|LPT)[1-9\u00b9\u00b2\u00b3]) *([.:][^/]*)?|.*/\\.\\.[. ]+(/.*)?");

    private WindowsNames() {}

    /**
     * Whether an {@linkplain FileCall#absolute absolute} name leads out of its folder.
     *
     * @param written if so, {@code notes:old} counts too: it makes a file {@code notes} with a hidden stream
     */
    static boolean isSpecial(String file, boolean written) {
        return ELSEWHERE.matcher(file).matches() || (written && file.lastIndexOf(':') > 1);
    }
}
