package dev.gainsay.agent.internal.probe;

import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Date;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodInsnNode;

/** Texts that the JDK's parsers accept. Their own comparisons have no probes, so a search would not find its way past them. */
final class ParsableTexts {
    private static final String MONTH = "(19|20)\\d\\d-(0[1-9]|1[0-2])";
    private static final String DAY = MONTH + "-(0[1-9]|[12]\\d|3[01])";
    private static final String TIME = "([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d";
    private static final String OFFSET = "(Z|[+-]0\\d:[03]0)";
    private static final String REGION = "(Europe/London|America/New_York|Asia/Kolkata|Australia/Lord_Howe)";
    private static final Map<String, String> SYNTAX = Map.ofEntries(
            Map.entry("java/time/YearMonth.parse", MONTH),
            Map.entry("java/time/LocalDate.parse", DAY),
            Map.entry("java/time/LocalTime.parse", TIME),
            Map.entry("java/time/LocalDateTime.parse", DAY + "T" + TIME),
            Map.entry("java/time/Instant.parse", DAY + "T" + TIME + "(\\.\\d{1,9})?Z"),
            Map.entry("java/time/OffsetDateTime.parse", DAY + "T" + TIME + OFFSET),
            Map.entry("java/time/ZonedDateTime.parse", DAY + "T" + TIME + OFFSET + "(\\[" + REGION + "\\])?"),
            Map.entry("java/time/Duration.parse", "-?P(\\dD)?T\\d{1,3}[HMS]"),
            Map.entry("java/time/Period.parse", "-?P(\\dY)?\\d{1,2}[MWD]"),
            Map.entry("java/time/ZoneId.of", OFFSET + "|" + REGION),
            Map.entry("java/util/Currency.getInstance", "USD|EUR|JPY|KWD"),
            Map.entry("java/util/UUID.fromString", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"),
            Map.entry("java/util/Base64$Decoder.decode", "([A-Za-z0-9]{4}){1,4}"));

    private static final long SECONDS_TO_2038 = Integer.MAX_VALUE;

    private ParsableTexts() {}

    /** A regular expression for the text that is a call's one argument, or null. */
    static @Nullable String syntax(MethodInsnNode call) {
        return call.desc.startsWith("(Ljava/lang/String;)") || call.desc.startsWith("(Ljava/lang/CharSequence;)")
                ? SYNTAX.get(call.owner + '.' + call.name)
                : null;
    }

    /** Some moment as one of the JDK's own date formats writes it, or null. */
    @SuppressWarnings("JavaUtilDate") // SimpleDateFormat takes nothing else.
    static @Nullable String sample(@Nullable Object format, int turn) {
        Instant moment = Instant.ofEpochSecond(Math.floorMod(turn * 0x9E3779B9L, SECONDS_TO_2038));
        if (format instanceof SimpleDateFormat simple && simple.getClass() == SimpleDateFormat.class) {
            // Formatting sets the calendar inside it, which the code may look at.
            return ((SimpleDateFormat) simple.clone()).format(Date.from(moment));
        }
        try {
            return format instanceof DateTimeFormatter formatter
                    ? formatter.format(moment.atZone(ZoneOffset.UTC))
                    : null;
        } catch (DateTimeException unwritable) {
            return null;
        }
    }
}
