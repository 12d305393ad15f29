package dev.gainsay.internal;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code 500ms}, {@code 60s}, {@code 1.5m} or {@code 2h}. A bare number is seconds. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(ms|s|m|h|)");
    private static final Map<String, Integer> MILLIS =
            Map.of("ms", 1, "s", 1000, "", 1000, "m", 60_000, "h", 3_600_000);
    private static final Duration LONGEST = Duration.ofDays(365);

    private Durations() {}

    /** Throws {@link IllegalArgumentException} with a clause that says what is wrong with the text. */
    public static Duration parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a duration such as 500ms, 60s or 2m");
        }
        long millis = Math.round(Double.parseDouble(parts.group(1)) * MILLIS.getOrDefault(parts.group(2), 0));
        if (millis < 1 || millis > LONGEST.toMillis()) {
            throw new IllegalArgumentException("'" + text + "' is not between 1ms and a year");
        }
        return Duration.ofMillis(millis);
    }
}
