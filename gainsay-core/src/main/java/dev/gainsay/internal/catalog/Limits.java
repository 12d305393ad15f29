package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the annotations on a shape ask for, all taken together. They are known by name, so none need be on the class path. */
final class Limits {
    /** Fixed, so that a stored failure means the same on any day. */
    private static final String LAST_PAST_DAY = "2024-12-31";

    private static final String FIRST_FUTURE_DAY = "2100-01-01";
    private static final Set<String> OF_CONTAINERS =
            Set.of("Size", "NotEmpty", "Unique", "OrNull", "Nullable", "NotNull", "Null", "UniqueElements");

    /** Those of Hibernate's constraints that are read here. Its others are left to their validators. */
    private static final Set<String> OF_HIBERNATE =
            Set.of("Length", "CodePointLength", "URL", "UniqueElements", "DurationMin", "DurationMax");

    private static final List<String> DURATION_PARTS =
            List.of("days", "hours", "minutes", "seconds", "millis", "nanos");

    /** A bound on a number. */
    record Bound(BigDecimal value, boolean included) {}

    @Nullable
    Bound min;

    @Nullable
    Bound max;

    @Nullable
    String from;

    @Nullable
    String to;

    @Nullable
    Boolean truth;

    int places = -1;
    int minSize;
    int maxSize = Integer.MAX_VALUE;
    final List<Pattern> patterns = new ArrayList<>();

    @Nullable
    String chars;

    @Nullable
    TextFormat format;

    boolean notBlank;
    boolean unique;
    boolean nullable;
    boolean notNull;
    boolean alwaysNull;

    private final Edition edition;

    Limits(Shape shape, Edition edition) {
        this.edition = edition;
        boolean temporal =
                shape.raw().getPackageName().equals("java.time") || java.util.Date.class.isAssignableFrom(shape.raw());
        Constraint.of(shape, edition).forEach(constraint -> add(constraint, temporal));
    }

    /** Whether every value of a plan that was narrowed by it meets it. */
    static boolean knows(Constraint constraint) {
        return constraint.isHibernates()
                ? OF_HIBERNATE.contains(constraint.knownName())
                : !constraint.knownName().isEmpty();
    }

    static boolean suitsContainers(Annotation annotation) {
        List<String> names = Constraint.all(List.of(annotation)).stream()
                .map(Constraint::knownName)
                .filter(name -> !name.isEmpty())
                .toList();
        return OF_CONTAINERS.containsAll(names);
    }

    private void add(Constraint constraint, boolean temporal) {
        switch (constraint.knownName()) {
            case "InRange" -> {
                long least = (Long) constraint.get("min");
                long most = (Long) constraint.get("max");
                atLeast(least == Long.MIN_VALUE ? "" : Long.toString(least), true);
                atMost(most == Long.MAX_VALUE ? "" : Long.toString(most), true);
            }
            case "Between" ->
                between(
                        (String) constraint.get("min"),
                        (String) constraint.get("max"),
                        (Integer) constraint.get("places"),
                        temporal);
            case "Min" -> atLeast(constraint.get("value").toString(), true);
            case "Max" -> atMost(constraint.get("value").toString(), true);
            case "DecimalMin" -> atLeast((String) constraint.get("value"), (Boolean) constraint.get("inclusive"));
            case "DecimalMax" -> atMost((String) constraint.get("value"), (Boolean) constraint.get("inclusive"));
            case "Positive", "PositiveOrZero" ->
                atLeast("0", constraint.knownName().endsWith("Zero"));
            case "Negative", "NegativeOrZero" ->
                atMost("0", constraint.knownName().endsWith("Zero"));
            case "Digits" -> {
                places = (Integer) constraint.get("fraction");
                atLeast("-1E" + constraint.get("integer"), false);
                atMost("1E" + constraint.get("integer"), false);
            }
            case "Past", "PastOrPresent" -> to = to == null ? LAST_PAST_DAY : to;
            case "Future", "FutureOrPresent" -> from = from == null ? FIRST_FUTURE_DAY : from;
            case "Size", "Length", "CodePointLength" -> {
                minSize = Math.max(minSize, (Integer) constraint.get("min"));
                maxSize = Math.min(maxSize, (Integer) constraint.get("max"));
            }
            case "NotEmpty", "NotBlank" -> {
                minSize = Math.max(minSize, 1);
                notNull = true;
                notBlank |= constraint.knownName().equals("NotBlank");
            }
            case "Matches" -> patterns.add(0, Pattern.compile((String) constraint.get("value")));
            case "Pattern" -> patterns.add(0, Pattern.compile((String) constraint.get("regexp"), flags(constraint)));
            case "Email" -> email(Pattern.compile((String) constraint.get("regexp"), flags(constraint)));
            case "URL" ->
                format = TextFormat.url((String) constraint.get("protocol"), (String) constraint.get("host"), (Integer)
                        constraint.get("port"));
            case "UUID" ->
                patterns.add(
                        Pattern.compile("[0-9a-f]{8}-[0-9a-f]{4}-[1-7][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"));
            case "CreditCardNumber" -> patterns.add(Pattern.compile("[0-9]{16}"));
            case "EAN" -> patterns.add(Pattern.compile("[0-9]{13}|[0-9]{8}"));
            case "ISBN" -> patterns.add(Pattern.compile("97[89][0-9]{10}|[0-9]{9}[0-9X]"));
            case "DurationMin" -> from = duration(constraint, 1);
            case "DurationMax" -> to = duration(constraint, -1);
            case "Chars" -> chars = "[" + constraint.get("value") + "]";
            case "AssertTrue", "AssertFalse" -> truth = constraint.knownName().equals("AssertTrue");
            case "Unique", "UniqueElements" -> unique = true;
            case "OrNull", "Nullable" -> nullable = true;
            case "NotNull" -> notNull = true;
            case "Null" -> alwaysNull = true;
            default -> {}
        }
    }

    private void email(Pattern further) {
        if (edition == Edition.FIRST) {
            patterns.add(TextFormat.EMAIL.plain());
        } else {
            format = TextFormat.EMAIL;
        }
        patterns.add(further);
    }

    private static String duration(Constraint bound, int inwards) {
        Duration sum = Duration.ofNanos((Boolean) bound.get("inclusive") ? 0 : inwards);
        for (String part : DURATION_PARTS) {
            sum = sum.plus((Long) bound.get(part), ChronoUnit.valueOf(part.toUpperCase(Locale.ROOT)));
        }
        return sum.toString();
    }

    private void between(String least, String most, int mostPlaces, boolean temporal) {
        if (temporal) {
            from = least.isEmpty() ? from : least;
            to = most.isEmpty() ? to : most;
        } else {
            atLeast(least, true);
            atMost(most, true);
            places = Math.max(places, mostPlaces);
        }
    }

    private void atLeast(String number, boolean included) {
        min = tighter(min, number, included, 1);
    }

    private void atMost(String number, boolean included) {
        max = tighter(max, number, included, -1);
    }

    private static @Nullable Bound tighter(@Nullable Bound known, String number, boolean included, int inwards) {
        if (number.isEmpty()) {
            return known;
        }
        Bound bound;
        try {
            bound = new Bound(new BigDecimal(number), included);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("\"" + number + "\" is no number: write it as 12 or 0.5.", e);
        }
        int order = known == null ? 1 : bound.value().compareTo(known.value()) * inwards;
        return order > 0 || (order == 0 && !included) ? bound : known;
    }

    boolean admitsNull() {
        return nullable && !notNull;
    }

    boolean isNumeric() {
        return min != null || max != null || places >= 0;
    }

    boolean isSized() {
        return minSize > 0 || maxSize < Integer.MAX_VALUE;
    }

    boolean isTextual() {
        return !patterns.isEmpty() || chars != null || notBlank || format != null;
    }

    /** Whether a field of a finished value is within the limits of its kind. Its maker may not have known them. */
    boolean allow(@Nullable Object value) {
        if (value == null) {
            return !notNull;
        } else if (value instanceof Number number) {
            boolean floats = number instanceof Double || number instanceof Float;
            if (floats && !Double.isFinite(number.doubleValue())) {
                return !isNumeric();
            }
            return isWithin(min, number, 1) && isWithin(max, number, -1);
        } else if (value instanceof String text) {
            return hasSize(text.length())
                    && !(notBlank && text.isBlank())
                    && (chars == null || text.matches(chars + "*"))
                    && Stream.concat(
                                    patterns.stream(), Stream.ofNullable(format).map(TextFormat::valid))
                            .allMatch(pattern -> pattern.matcher(text).matches());
        } else if (value instanceof Collection<?> items) {
            return hasSize(items.size()) && (!unique || new HashSet<>(items).size() == items.size());
        }
        return !(value instanceof Map<?, ?> map) || hasSize(map.size());
    }

    private boolean hasSize(int size) {
        return size >= minSize && size <= maxSize;
    }

    private static boolean isWithin(@Nullable Bound bound, Number number, int inwards) {
        return bound == null
                || new BigDecimal(number.toString()).compareTo(bound.value()) * inwards >= (bound.included() ? 0 : 1);
    }

    private static int flags(Constraint constraint) {
        int flags = 0;
        for (Object flag : (Object[]) constraint.get("flags")) {
            try {
                flags |= (Integer) Members.method(flag.getClass(), "getValue").invoke(flag);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Cannot read the flags of " + constraint, e);
            }
        }
        return flags;
    }
}
