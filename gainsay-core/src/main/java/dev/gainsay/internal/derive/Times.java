package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Tape;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The plans for {@code java.time}. Years run from 1 to 9999 unless bounds say otherwise. */
public final class Times {
    /** Zones whose rules differ in kind: half-hour shifts, a skipped day, changes at midnight, the southern summer. */
    private static final List<String> ZONES = List.of(
            "UTC",
            "Europe/London",
            "America/New_York",
            "Europe/Berlin",
            "Asia/Tokyo",
            "Asia/Kolkata",
            "America/Los_Angeles",
            "America/Sao_Paulo",
            "Australia/Sydney",
            "Australia/Lord_Howe",
            "Asia/Kathmandu",
            "Pacific/Apia",
            "America/St_Johns",
            "Pacific/Kiritimati");

    private static final long[] UNITS = {1, 1, 60, 3600, 86_400};

    /** About 285 years, so that a duration in nanoseconds fits a long. */
    private static final long MAX_SECONDS = 9_000_000_000L;

    private Times() {}

    static @Nullable Plan<?> plan(Class<?> type) {
        if (type == ZoneId.class) {
            return DirectValue.spanned(ZoneId.class, Times::zone);
        } else if (type == ZoneOffset.class) {
            return DirectValue.spanned(ZoneOffset.class, Times::offset);
        } else if (type == Period.class) {
            return DirectValue.spanned(
                    Period.class,
                    tape -> Period.of(amount(tape, 100, 3), amount(tape, 1200, 13), amount(tape, 36_500, 32)));
        } else if (type == MonthDay.class) {
            DateTimeChoices leapYear =
                    new DateTimeChoices(LocalDateTime.of(2000, 1, 1, 0, 0), LocalDateTime.of(2000, 12, 31, 0, 0));
            return DirectValue.spanned(
                    MonthDay.class,
                    tape -> MonthDay.from(leapYear.read(
                            tape,
                            DateTimeChoices.MONTH,
                            DateTimeChoices.DAY,
                            DateTimeChoices.ALL.likely(tape.chance()))));
        } else if (type == OffsetTime.class) {
            return DirectValue.spanned(
                    OffsetTime.class,
                    tape -> DateTimeChoices.ALL
                            .read(tape, DateTimeChoices.HOUR, DateTimeChoices.NANO)
                            .toLocalTime()
                            .atOffset(offset(tape)));
        } else if (type == Clock.class) {
            return MadeValue.of(
                    Members.method(Clock.class, "fixed", Instant.class, ZoneId.class),
                    Objects.requireNonNull(plan(Instant.class)),
                    DirectValue.spanned(ZoneId.class, Times::zone));
        }
        return between(type, null, null);
    }

    /**
     * The values of a type between two bounds in ISO-8601, of which a null is no bound. A year, month or date alone stands for its
     * first moment as the least bound and its last as the greatest.
     *
     * @return null if the type has no order that bounds could follow
     */
    public static @Nullable Plan<?> between(Class<?> type, @Nullable String min, @Nullable String max) {
        if (type == Duration.class) {
            return durations(
                    min == null ? Duration.ofSeconds(-MAX_SECONDS) : Duration.parse(min),
                    max == null ? Duration.ofSeconds(MAX_SECONDS) : Duration.parse(max));
        }
        DateTimeChoices moments = new DateTimeChoices(
                min == null ? DateTimeChoices.ALL.min() : moment(type, min, LocalTime.MIN),
                max == null ? DateTimeChoices.ALL.max() : moment(type, max, LocalTime.MAX));
        if (moments.min().isAfter(moments.max())) {
            throw new IllegalArgumentException(min + " is after " + max + ": swap the bounds.");
        }
        boolean bounded = min != null || max != null;
        if (type == LocalDate.class) {
            return DirectValue.spanned(
                    LocalDate.class,
                    tape -> moments.read(tape, DateTimeChoices.YEAR, DateTimeChoices.DAY)
                            .toLocalDate());
        } else if (type == LocalTime.class) {
            DateTimeChoices day = new DateTimeChoices(
                    LocalDate.EPOCH.atTime(moments.min().toLocalTime()),
                    LocalDate.EPOCH.atTime(moments.max().toLocalTime()));
            return DirectValue.spanned(
                    LocalTime.class,
                    tape -> (bounded ? day : moments)
                            .read(tape, DateTimeChoices.HOUR, DateTimeChoices.NANO)
                            .toLocalTime());
        } else if (type == LocalDateTime.class) {
            return DirectValue.spanned(LocalDateTime.class, tape -> whole(tape, moments));
        } else if (type == Instant.class) {
            return DirectValue.spanned(
                    Instant.class, tape -> whole(tape, moments).toInstant(ZoneOffset.UTC));
        } else if (type == Year.class) {
            return DirectValue.spanned(
                    Year.class,
                    tape -> Year.from(moments.read(
                            tape, DateTimeChoices.YEAR, DateTimeChoices.YEAR, moments.likely(tape.chance()))));
        } else if (type == YearMonth.class) {
            return DirectValue.spanned(
                    YearMonth.class,
                    tape -> YearMonth.from(moments.read(tape, DateTimeChoices.YEAR, DateTimeChoices.MONTH)));
        } else if (type == OffsetDateTime.class) {
            return DirectValue.spanned(OffsetDateTime.class, tape -> {
                ZoneOffset offset = offset(tape);
                LocalDateTime moment = whole(tape, moments);
                return bounded ? moment.toInstant(ZoneOffset.UTC).atOffset(offset) : moment.atOffset(offset);
            });
        }
        return type == ZonedDateTime.class
                ? DirectValue.spanned(ZonedDateTime.class, tape -> zoned(tape, moments, bounded))
                : null;
    }

    private static LocalDateTime moment(Class<?> type, String text, LocalTime otherwise) {
        if (type == LocalTime.class) {
            return LocalDate.EPOCH.atTime(LocalTime.parse(text));
        } else if (text.matches("\\d{4}")) {
            return moment(type, text + (otherwise.equals(LocalTime.MIN) ? "-01" : "-12"), otherwise);
        } else if (text.matches("\\d{4}-\\d{2}")) {
            YearMonth month = YearMonth.parse(text);
            return (otherwise.equals(LocalTime.MIN) ? month.atDay(1) : month.atEndOfMonth()).atTime(otherwise);
        } else if (!text.contains("T")) {
            return LocalDate.parse(text).atTime(otherwise);
        }
        return text.matches(".*T.*[Z+-].*")
                ? LocalDateTime.ofInstant(ZonedDateTime.parse(text).toInstant(), ZoneOffset.UTC)
                : LocalDateTime.parse(text);
    }

    private static LocalDateTime whole(Tape tape, DateTimeChoices moments) {
        return moments.read(tape, DateTimeChoices.YEAR, DateTimeChoices.NANO);
    }

    /** The moment is read in UTC, so that both sides of an overlap are values of their own. */
    private static ZonedDateTime zoned(Tape tape, DateTimeChoices moments, boolean bounded) {
        ZoneId zone = zone(tape);
        Chance chance = tape.chance();
        LocalDateTime likely = moments.likely(chance);
        if (chance != null && chance.oneIn(2)) {
            Instant from = (bounded
                            ? likely
                            : LocalDateTime.of(2023 + chance.below(2), 1 + 5 * chance.below(2), 1, 0, 0))
                    .toInstant(ZoneOffset.UTC);
            ZoneOffsetTransition change = zone.getRules().nextTransition(from);
            if (change != null) {
                Duration half = change.getDuration().abs().dividedBy(2);
                likely = LocalDateTime.ofInstant(
                        change.getInstant().plus(half.multipliedBy(chance.below(4) - 2)), ZoneOffset.UTC);
            }
        }
        return moments.read(tape, DateTimeChoices.YEAR, DateTimeChoices.NANO, likely)
                .toInstant(ZoneOffset.UTC)
                .atZone(zone);
    }

    private static ZoneId zone(Tape tape) {
        tape.notePartial();
        return ZoneId.of(ZONES.get(tape.pick(ZONES.size())));
    }

    private static ZoneOffset offset(Tape tape) {
        tape.notePartial();
        Chance chance = tape.chance();
        long quarters = chance == null || chance.oneIn(4)
                ? 0
                : chance.oneIn(4) ? chance.between(-72, 72) : 4 * chance.between(-12, 14);
        return ZoneOffset.ofTotalSeconds(900 * (int) tape.integer(-72, 72, quarters));
    }

    private static int amount(Tape tape, int most, int usual) {
        Chance chance = tape.chance();
        return (int) tape.integer(
                -most, most, chance == null ? 0 : chance.oneIn(6) ? chance.between(-most, most) : chance.early(usual));
    }

    private static Plan<Duration> durations(Duration min, Duration max) {
        if (min.compareTo(max) > 0) {
            throw new IllegalArgumentException(min + " is longer than " + max + ": swap the bounds.");
        }
        return DirectValue.spanned(Duration.class, tape -> duration(tape, min, max));
    }

    private static Duration duration(Tape tape, Duration min, Duration max) {
        Duration wanted = tape.wanted(Duration.class);
        Duration decided = wanted == null || wanted.compareTo(min) < 0 || wanted.compareTo(max) > 0 ? null : wanted;
        long seconds = decided == null
                ? seconds(tape, min.getSeconds(), max.getSeconds())
                : tape.decided(min.getSeconds(), max.getSeconds(), decided.getSeconds());
        int least = seconds == min.getSeconds() ? min.getNano() : 0;
        int most = seconds == max.getSeconds() ? max.getNano() : 999_999_999;
        long nanos = decided == null
                ? tape.integer(least, most, likelyNanos(tape.chance()))
                : tape.decided(least, most, decided.getNano());
        return Duration.ofSeconds(seconds, nanos);
    }

    private static long seconds(Tape tape, long min, long max) {
        Chance chance = tape.chance();
        if (chance == null) {
            return tape.integer(min, max);
        }
        long usual =
                (chance.oneIn(6) ? -1 : 1) * UNITS[chance.below(UNITS.length)] * chance.early(100) - chance.early(2);
        return !chance.oneIn(6) && usual >= min && usual <= max
                ? tape.integer(min, max, usual)
                : tape.integer(min, max);
    }

    private static long likelyNanos(@Nullable Chance chance) {
        if (chance == null || !chance.oneIn(3)) {
            return 0;
        }
        return chance.oneIn(2) ? 1_000_000L * chance.below(1000) : chance.below(1_000_000_000);
    }
}
