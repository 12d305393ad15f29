package dev.gainsay.internal.derive;

import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Tape;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Reads a date and time of day between two bounds, a field at a time from the year down, so that it shrinks towards
 * midnight on 1 January 2000. The dice favour everyday dates, the ends of months and years, and leap days.
 */
record DateTimeChoices(LocalDateTime min, LocalDateTime max) {
    static final DateTimeChoices ALL = new DateTimeChoices(
            LocalDateTime.of(1, 1, 1, 0, 0), LocalDate.of(9999, 12, 31).atTime(LocalTime.MAX));

    static final int YEAR = 0;
    static final int MONTH = 1;
    static final int DAY = 2;
    static final int HOUR = 3;
    static final int NANO = 6;

    private static final int ORIGIN_YEAR = 2000;
    private static final int[] LEAST = {Year.MIN_VALUE, 1, 1, 0, 0, 0, 0};
    private static final int[] GREATEST = {Year.MAX_VALUE, 12, 31, 23, 59, 59, 999_999_999};
    private static final int[] NOTABLE_YEARS = {1, 1582, 1900, 1969, 1970, 1999, 2000, 2038, 2100, 9999};

    /** Reads the fields from {@code first} to {@code last}. The others are the least bound's. */
    LocalDateTime read(Tape tape, int first, int last) {
        return read(tape, first, last, likely(tape.chance()));
    }

    LocalDateTime read(Tape tape, int first, int last, LocalDateTime likely) {
        int[] low = fields(min);
        int[] high = fields(max);
        LocalDateTime wanted = tape.wanted(LocalDateTime.class);
        LocalDateTime decided = wanted == null || wanted.isBefore(min) || wanted.isAfter(max) ? null : wanted;
        int[] suggested = fields(decided == null ? likely : decided);
        int[] value = low.clone();
        boolean atLow = true;
        boolean atHigh = true;
        for (int field = first; field <= last; field++) {
            int origin = field == YEAR ? ORIGIN_YEAR : 0;
            int from = atLow ? low[field] : LEAST[field];
            int to = atHigh ? high[field] : GREATEST[field];
            int offered = Math.max(from, Math.min(to, suggested[field])) - origin;
            value[field] = origin
                    + (int)
                            (decided == null
                                    ? tape.integer(from - origin, to - origin, offered)
                                    : tape.decided(from - origin, to - origin, offered));
            if (field == DAY) {
                value[DAY] = Math.min(
                        value[DAY], YearMonth.of(value[YEAR], value[MONTH]).lengthOfMonth());
            }
            atLow &= value[field] == low[field];
            atHigh &= value[field] == high[field];
        }
        int day = Math.min(value[DAY], YearMonth.of(value[YEAR], value[MONTH]).lengthOfMonth());
        return LocalDateTime.of(value[YEAR], value[MONTH], day, value[3], value[4], value[5], value[NANO]);
    }

    LocalDateTime likely(@Nullable Chance chance) {
        if (chance == null) {
            return min;
        }
        LocalDateTime everyday = date(chance).atTime(time(chance));
        if (!everyday.isBefore(min) && !everyday.isAfter(max) && !chance.oneIn(16)) {
            return everyday;
        }
        long second = chance.between(min.toEpochSecond(ZoneOffset.UTC), max.toEpochSecond(ZoneOffset.UTC));
        return chance.oneIn(8) ? (chance.oneIn(2) ? min : max) : LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
    }

    private static LocalDate date(Chance chance) {
        int year = chance.oneIn(10)
                ? NOTABLE_YEARS[chance.below(NOTABLE_YEARS.length)]
                : chance.oneIn(3) ? 1950 + chance.below(100) : 2019 + chance.below(8);
        YearMonth month = YearMonth.of(year, 1 + chance.below(12));
        return switch (chance.below(16)) {
            case 0 -> LocalDate.of(2000 + 4 * chance.below(8), 2, 29);
            case 1 -> LocalDate.of(year, 2, 28);
            case 2 -> LocalDate.of(year, 12, 31).minusDays(chance.early(4));
            case 3 -> LocalDate.of(year, 1, 1 + chance.early(4));
            case 4, 5, 6 -> month.atEndOfMonth();
            case 7 -> month.atDay(1);
            default -> month.atDay(1 + chance.below(month.lengthOfMonth()));
        };
    }

    private static LocalTime time(Chance chance) {
        return switch (chance.below(10)) {
            case 0 -> LocalTime.MIDNIGHT;
            case 1 -> chance.oneIn(2) ? LocalTime.MAX : LocalTime.of(23, 59, 59);
            case 2 -> LocalTime.NOON;
            case 3, 4, 5 -> LocalTime.of(chance.below(24), 15 * chance.early(4));
            case 6, 7 -> LocalTime.ofSecondOfDay(chance.below(86_400));
            case 8 -> LocalTime.ofNanoOfDay(chance.below(86_400_000) * 1_000_000L);
            default -> LocalTime.ofNanoOfDay(chance.between(0, LocalTime.MAX.toNanoOfDay()));
        };
    }

    private static int[] fields(LocalDateTime moment) {
        return new int[] {
            moment.getYear(),
            moment.getMonthValue(),
            moment.getDayOfMonth(),
            moment.getHour(),
            moment.getMinute(),
            moment.getSecond(),
            moment.getNano()
        };
    }
}
