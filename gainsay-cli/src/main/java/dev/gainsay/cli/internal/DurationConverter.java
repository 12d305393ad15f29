package dev.gainsay.cli.internal;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code 500ms}, {@code 60s}, {@code 1.5m} or {@code 2h}. A bare number is seconds. */
final class DurationConverter implements ITypeConverter<Duration> {
    private static final Pattern FORM = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(ms|s|m|h|)");
    private static final Map<String, Integer> MILLIS =
            Map.of("ms", 1, "s", 1000, "", 1000, "m", 60_000, "h", 3_600_000);
    private static final Duration LONGEST = Duration.ofDays(365);

    @Override
    public Duration convert(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new TypeConversionException("'" + text + "' is not a duration such as 500ms, 60s or 2m");
        }
        long millis = Math.round(Double.parseDouble(parts.group(1)) * MILLIS.getOrDefault(parts.group(2), 0));
        if (millis < 1 || millis > LONGEST.toMillis()) {
            throw new TypeConversionException("'" + text + "' is not between 1ms and a year");
        }
        return Duration.ofMillis(millis);
    }
}
