package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the annotations on a shape ask for, all taken together. They are known by name, so none need be on the class path. */
final class Limits {
    /** Fixed, so that a stored failure means the same on any day. */
    private static final String LAST_PAST_DAY = "2024-12-31";

    private static final String FIRST_FUTURE_DAY = "2100-01-01";
    private static final String EMAIL = "[a-z][a-z0-9]{0,9}(\\.[a-z0-9]{1,6})?@[a-z][a-z0-9]{0,9}\\.(com|org|de)";
    private static final Set<String> OF_CONTAINERS =
            Set.of("Size", "NotEmpty", "Unique", "OrNull", "Nullable", "NotNull", "Null");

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

    boolean notBlank;
    boolean unique;
    boolean nullable;
    boolean notNull;
    boolean alwaysNull;

    Limits(Shape shape) {
        boolean temporal =
                shape.raw().getPackageName().equals("java.time") || java.util.Date.class.isAssignableFrom(shape.raw());
        shape.constraints().forEach(annotation -> add(annotation, temporal));
    }

    /** The annotations that are constraints, with repeated ones unpacked. Those for other validation groups are not. */
    static List<Annotation> among(Annotation[] annotations) {
        List<Annotation> found = new ArrayList<>();
        for (Annotation annotation : annotations) {
            String home = annotation.annotationType().getPackageName();
            if (home.equals("jakarta.validation.constraints") || home.equals("javax.validation.constraints")) {
                if (name(annotation).equals("List")) {
                    found.addAll(among((Annotation[]) get(annotation, "value")));
                } else if (isDefaultGroup((Class<?>[]) get(annotation, "groups"))) {
                    found.add(annotation);
                }
            } else if (home.equals("dev.gainsay.constraint") || name(annotation).equals("Nullable")) {
                found.add(annotation);
            }
        }
        return found;
    }

    private static boolean isDefaultGroup(Class<?>[] groups) {
        return groups.length == 0
                || Stream.of(groups).anyMatch(group -> group.getName().endsWith(".validation.groups.Default"));
    }

    static boolean suitsContainers(Annotation annotation) {
        return OF_CONTAINERS.contains(name(annotation));
    }

    static String name(Annotation annotation) {
        return annotation.annotationType().getSimpleName();
    }

    private void add(Annotation annotation, boolean temporal) {
        switch (name(annotation)) {
            case "InRange" -> {
                long least = (Long) get(annotation, "min");
                long most = (Long) get(annotation, "max");
                atLeast(least == Long.MIN_VALUE ? "" : Long.toString(least), true);
                atMost(most == Long.MAX_VALUE ? "" : Long.toString(most), true);
            }
            case "Between" ->
                between(
                        (String) get(annotation, "min"),
                        (String) get(annotation, "max"),
                        (Integer) get(annotation, "places"),
                        temporal);
            case "Min" -> atLeast(get(annotation, "value").toString(), true);
            case "Max" -> atMost(get(annotation, "value").toString(), true);
            case "DecimalMin" -> atLeast((String) get(annotation, "value"), (Boolean) get(annotation, "inclusive"));
            case "DecimalMax" -> atMost((String) get(annotation, "value"), (Boolean) get(annotation, "inclusive"));
            case "Positive", "PositiveOrZero" -> atLeast("0", name(annotation).endsWith("Zero"));
            case "Negative", "NegativeOrZero" -> atMost("0", name(annotation).endsWith("Zero"));
            case "Digits" -> {
                places = (Integer) get(annotation, "fraction");
                atLeast("-1E" + get(annotation, "integer"), false);
                atMost("1E" + get(annotation, "integer"), false);
            }
            case "Past", "PastOrPresent" -> to = to == null ? LAST_PAST_DAY : to;
            case "Future", "FutureOrPresent" -> from = from == null ? FIRST_FUTURE_DAY : from;
            case "Size" -> {
                minSize = Math.max(minSize, (Integer) get(annotation, "min"));
                maxSize = Math.min(maxSize, (Integer) get(annotation, "max"));
            }
            case "NotEmpty", "NotBlank" -> {
                minSize = Math.max(minSize, 1);
                notNull = true;
                notBlank |= name(annotation).equals("NotBlank");
            }
            case "Matches" -> patterns.add(0, Pattern.compile((String) get(annotation, "value")));
            case "Pattern" -> patterns.add(0, Pattern.compile((String) get(annotation, "regexp"), flags(annotation)));
            case "Email" ->
                patterns.addAll(List.of(
                        Pattern.compile(EMAIL),
                        Pattern.compile((String) get(annotation, "regexp"), flags(annotation))));
            case "Chars" -> chars = "[" + get(annotation, "value") + "]";
            case "AssertTrue", "AssertFalse" -> truth = name(annotation).equals("AssertTrue");
            case "Unique" -> unique = true;
            case "OrNull", "Nullable" -> nullable = true;
            case "NotNull" -> notNull = true;
            case "Null" -> alwaysNull = true;
            default -> {}
        }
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
        return !patterns.isEmpty() || chars != null || notBlank;
    }

    private static int flags(Annotation annotation) {
        int flags = 0;
        for (Object flag : (Object[]) get(annotation, "flags")) {
            flags |= (Integer) call(flag, flag.getClass(), "getValue");
        }
        return flags;
    }

    private static Object get(Annotation annotation, String attribute) {
        return call(annotation, annotation.annotationType(), attribute);
    }

    private static Object call(Object target, Class<?> type, String method) {
        try {
            return Members.method(type, method).invoke(target);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot read " + method + " of " + target, e);
        }
    }
}
