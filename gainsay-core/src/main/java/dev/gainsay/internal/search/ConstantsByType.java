package dev.gainsay.internal.search;

import dev.gainsay.internal.constants.CodeConstants;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The code's constants by what they can stand for: {@code "49.99"} is a text, a number and 4999 cents. */
record ConstantsByType(List<BigDecimal> numbers, List<String> texts, List<LocalDateTime> moments, List<UUID> ids) {
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,30}(\\.\\d{1,20})?");
    private static final Pattern MOMENT = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:T(\\d\\d:\\d\\d(?::\\d\\d)?).*)?");
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    static ConstantsByType of(CodeConstants constants) {
        Set<BigDecimal> numbers = new LinkedHashSet<>();
        List<String> texts = new ArrayList<>();
        List<LocalDateTime> moments = new ArrayList<>();
        for (Object constant : constants.values()) {
            if (constant instanceof String text) {
                texts.add(text);
                if (NUMBER.matcher(text).matches()) {
                    numbers.add(new BigDecimal(text));
                }
                addMoment(text, moments);
            } else if (constant instanceof Double real && Double.isFinite(real)) {
                numbers.add(BigDecimal.valueOf(real));
            } else if (constant instanceof Long whole && (whole < -1 || whole > 1)) {
                numbers.add(BigDecimal.valueOf(whole));
            }
        }
        List<UUID> ids = texts.stream()
                .filter(ID.asMatchPredicate())
                .map(UUID::fromString)
                .toList();
        return new ConstantsByType(List.copyOf(numbers), texts, moments, ids);
    }

    private static void addMoment(String text, List<LocalDateTime> moments) {
        Matcher moment = MOMENT.matcher(text);
        try {
            if (moment.matches()) {
                String time = moment.group(2);
                moments.add(LocalDate.parse(moment.group(1))
                        .atTime(time == null ? LocalTime.MIDNIGHT : LocalTime.parse(time)));
            }
        } catch (DateTimeException onlyLooksLikeOne) {
            // It is still tried as a text.
        }
    }

    /** A whole number as it is, and a fraction in its least unit, as a price is held in cents. */
    static long asInteger(BigDecimal number) {
        BigDecimal plain = number.stripTrailingZeros();
        return plain.scale() <= 0
                ? plain.longValue()
                : plain.movePointRight(Math.max(2, plain.scale())).longValue();
    }
}
