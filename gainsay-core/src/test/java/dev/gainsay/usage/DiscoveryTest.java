package dev.gainsay.usage;

import static dev.gainsay.Gens.chars;
import static dev.gainsay.Gens.combine;
import static dev.gainsay.Gens.doubles;
import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.lists;
import static dev.gainsay.Gens.longs;
import static dev.gainsay.Gens.matching;
import static dev.gainsay.Gens.sets;
import static dev.gainsay.Gens.strings;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Result;
import dev.gainsay.constraint.Between;
import dev.gainsay.constraint.InRange;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** How often the default tries come upon an input that chance alone hardly ever makes. */
class DiscoveryTest {
    private static final int SEEDS = 20;
    private static final int REQUIRED = 18;

    record Two<T>(T a, T b) {}

    record Line(
            String sku,
            @InRange(min = 1, max = 99) int quantity,
            @Between(min = "0.01", max = "500", places = 2) BigDecimal price) {}

    record Order(String customer, List<Line> lines, String coupon, boolean member, int points) {
        BigDecimal subtotal() {
            return lines.stream()
                    .map(line -> line.price().multiply(BigDecimal.valueOf(line.quantity())))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
        }
    }

    interface Rule {
        boolean applies(Order order);
    }

    static final class Shop {
        private static final Set<String> STAFF_CODES = Set.of("CREW-7", "BACKOFFICE");
        private static final BigDecimal FREE_SHIPPING = new BigDecimal("75");
        private static final Pattern VOUCHER = Pattern.compile("GV-[0-9]{6}");

        static boolean isStaff(Order order) {
            return STAFF_CODES.contains(order.coupon()) && order.member();
        }

        static boolean justMissesFreeShipping(Order order) {
            BigDecimal gap = FREE_SHIPPING.subtract(order.subtotal());
            return gap.signum() > 0 && gap.movePointRight(2).intValue() == 1;
        }

        static boolean hasVoucher(Order order) {
            return VOUCHER.matcher(order.coupon()).matches();
        }

        static int region(String country) {
            return switch (country) {
                case "Norway", "Iceland" -> 1;
                case "Portugal" -> 2;
                default -> 0;
            };
        }
    }

    static final class JubileeRule implements Rule {
        @Override
        public boolean applies(Order order) {
            return order.points() == 77_123;
        }
    }

    /** An interrupt ends the search at the first hit, and spares the shrinking. */
    private static <T> void finds(Gen<T> gen, Predicate<T> wanted) {
        int found = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
            Gainsay.forAll(gen, value -> {
                        if (wanted.test(value)) {
                            Thread.currentThread().interrupt();
                        }
                    })
                    .seed(seed)
                    .run();
            found += Thread.interrupted() ? 1 : 0;
        }
        assertThat(found).isGreaterThanOrEqualTo(REQUIRED);
    }

    private static <T> void findsPair(Gen<T> gen, BiPredicate<T, T> wanted) {
        finds(combine(gen, gen, Two::new), two -> wanted.test(two.a(), two.b()));
    }

    private static int longestRun(List<Integer> list, BiPredicate<Integer, Integer> follows) {
        int longest = 0;
        for (int i = 0, run = 0; i < list.size(); i++) {
            run = i > 0 && follows.test(list.get(i - 1), list.get(i)) ? run + 1 : 1;
            longest = Math.max(longest, run);
        }
        return longest;
    }

    @Test
    void aStringThatTheCodeNames() {
        finds(strings(), coupon -> "WELCOME10".equals(coupon));
        finds(strings(), login -> login.startsWith("root:") && login.length() > 10);
        finds(strings(), country -> Shop.region(country) == 2);
        finds(Gens.maps(strings(), ints()), headers -> headers.containsKey("X-Trace"));
    }

    @Test
    void aStringWithinAnAlphabet() {
        finds(strings(chars(' ', '~'), 0, 12), coupon -> coupon.equals("SPRING25"));
        finds(matching("[A-Z0-9]{4,12}"), coupon -> coupon.equals("SPRING25"));
        finds(matching("[A-Z]{3}-\\d{4}"), sku -> sku.equals("ZED-0042"));
        finds(strings(chars('A', 'Z'), 3, 3), currency -> currency.equals("JPY"));
    }

    @Test
    void constantsOfCalledCodeInAFieldOfARecord() {
        finds(Gens.of(Order.class), Shop::isStaff);
        finds(Gens.of(Order.class), Shop::hasVoucher);
    }

    @Test
    void constantsBehindAnInterface() {
        Rule rule = new JubileeRule();
        finds(Gens.of(Order.class), rule::applies);
    }

    @Test
    void anAmount() {
        finds(Gens.of(BigDecimal.class), subtotal -> subtotal.compareTo(new BigDecimal("49.99")) == 0);
        finds(doubles(0, 1000), subtotal -> subtotal == 49.99);
        finds(longs(0, 1_000_000), cents -> cents / 100.0 == 49.99);
        finds(Gens.of(Order.class), order -> order.subtotal().compareTo(new BigDecimal("49.99")) == 0);
    }

    @Test
    void aCentBelowALimit() {
        finds(Gens.of(Order.class), Shop::justMissesFreeShipping);
    }

    @Test
    void twoConstantsAtOnce() {
        finds(Gens.of(Order.class), order -> order.coupon().equals("VIP") && order.points() == 1250);
        findsPair(ints(), (a, b) -> a == 4711 && b == -815);
    }

    @Test
    void aStringInAnOptionalFieldOrInBytes() {
        record Cart(List<Line> lines, Optional<String> promotion) {}
        finds(Gens.of(Cart.class), cart -> cart.promotion().equals(Optional.of("BLACKFRIDAY")));
        finds(Gens.of(byte[].class), bytes -> new String(bytes, UTF_8).startsWith("%PDF-"));
    }

    @Test
    void aDurationOrAnId() {
        finds(Gens.of(Duration.class), time -> time.equals(Duration.ofMinutes(215)));
        finds(Gens.of(UUID.class), id -> id.toString().equals("123e4567-e89b-12d3-a456-426614174000"));
    }

    @Test
    void aRunInALaterField() {
        finds(
                lists(Gens.of(Line.class)),
                lines -> longestRun(lines.stream().map(Line::quantity).toList(), (a, b) -> a < b) >= 10);
    }

    @Test
    void aDate() {
        finds(Gens.of(LocalDate.class), day -> day.equals(LocalDate.of(2031, 7, 14)));
        finds(Gens.of(Instant.class), at -> at.equals(Instant.parse("2012-06-30T23:59:59Z")));
    }

    @Test
    void anOffset() {
        findsPair(ints(), (a, b) -> b == a + 3600);
        findsPair(longs(0, Long.MAX_VALUE), (a, b) -> a > 1000 && a - b == 5417);
        findsPair(ints(1, 1_000_000), (a, b) -> a + b == 91_000);
        findsPair(ints(100, 1_000_000), (a, b) -> b == a * 37);
    }

    @Test
    void anOffsetInTime() {
        findsPair(Gens.of(Instant.class), (a, b) -> Duration.between(a, b).toSeconds() == 5400);
        findsPair(Gens.of(LocalDate.class), (a, b) -> a.plusDays(45).equals(b));
    }

    @Test
    void anOffsetInsideAList() {
        finds(lists(ints(), 2, 2), two -> two.get(0) >= 50 && two.get(1) - two.get(0) == 3);
        finds(lists(ints()), two -> two.size() == 2 && two.get(0) >= 50 && two.get(1) - two.get(0) == 3);
    }

    @Test
    void awkwardTextThatTheCodeNames() {
        finds(strings(), text -> text.contains("${"));
        finds(strings(), text -> text.contains("../"));
        finds(strings(), text -> text.equals("-1"));
        finds(strings(), text -> text.contains("\r\n"));
        finds(strings(), text -> text.length() > 2 && text.charAt(0) == '<' && text.charAt(1) == '%');
    }

    @Test
    void awkwardTextThatItDoesNot() {
        for (List<Character> letters :
                List.of(List.of('$', '{'), List.of('.', '.', '/'), List.of('\r', '\n'), List.of('-', '1'))) {
            finds(strings(), text -> Collections.indexOfSubList(characters(text), letters) >= 0);
        }
        finds(strings(), text -> text.equals(String.valueOf((Object) null)));
        finds(strings(), text -> text.equals(Integer.toString(-1)));
    }

    private static List<Character> characters(String text) {
        return text.chars().mapToObj(c -> (char) c).toList();
    }

    @Test
    void oneNumberWrittenInTwoWays() {
        findsPair(
                Gens.of(BigDecimal.class), (a, b) -> a.signum() != 0 && a.compareTo(b) == 0 && a.scale() != b.scale());
        finds(sets(Gens.of(BigDecimal.class)), set -> set.size() < 4 && new TreeSet<>(set).size() < set.size());
    }

    @Test
    void aSortedRun() {
        finds(lists(ints()), list -> longestRun(list, (a, b) -> a < b) >= 10);
        finds(lists(ints(0, 100)), list -> longestRun(list, (a, b) -> a > b) >= 15);
        finds(lists(ints()), list -> longestRun(list, (a, b) -> a + 1 == b) >= 12);
    }

    @Test
    void aMirroredOrRepeatedSequence() {
        finds(
                strings(),
                text -> text.chars().distinct().count() > 3 && text.contentEquals(new StringBuilder(text).reverse()));
        finds(
                strings(),
                text -> text.length() > 7
                        && text.chars().distinct().count() > 1
                        && (text + text).indexOf(text, 1) < text.length());
    }

    @Test
    void nestedBrackets() {
        finds(strings(), text -> {
            int depth = 0;
            while (depth < text.length() / 2
                    && Character.getType(text.charAt(depth)) == Character.START_PUNCTUATION
                    && Character.getType(text.charAt(text.length() - 1 - depth)) == Character.END_PUNCTUATION) {
                depth++;
            }
            return depth >= 4;
        });
    }

    @Test
    void oneSequenceInsideAnother() {
        findsPair(strings(), (a, b) -> b.chars().distinct().count() > 3 && a.indexOf(b) > 0 && !a.endsWith(b));
        findsPair(lists(ints()), (a, b) -> Set.copyOf(b).size() > 3 && Collections.indexOfSubList(a, b) > 0);
    }

    @Test
    void aLongSequence() {
        finds(lists(ints()), list -> list.size() > 1000);
        finds(sets(strings()), set -> set.size() == 500);
        finds(lists(strings()), names -> names.stream().anyMatch(name -> name.length() == 256));
    }

    @Test
    void aLongSequenceThatTheCodeDoesNotName() {
        finds(lists(ints()), list -> Integer.numberOfLeadingZeros(list.size()) < Byte.SIZE * 3 - 2);
    }

    @Test
    void aSecondFailureBehindAConstant() {
        Result result = Gainsay.forAll(strings(), name -> {
                    if (name.isEmpty()) {
                        throw new IllegalArgumentException();
                    } else if (name.equals("admin")) {
                        throw new IllegalStateException();
                    }
                })
                .seed(1)
                .run();
        assertThat(result.failures()).hasSize(2);
    }

    @Test
    void labelsCountNoPlannedInput() {
        Result result = Gainsay.property(trial -> {
                    int n = trial.draw(Gens.ints(0, 1_000_000));
                    trial.classify(n == 271_828, "named");
                    trial.classify(true, "any");
                })
                .seed(1)
                .run();
        assertThat(result.labels()).containsOnlyKeys("any");
    }

    @Test
    void aSeedRepeatsWhoeverRunsIt() throws InterruptedException {
        List<String> here = new ArrayList<>();
        List<String> there = new ArrayList<>();
        collect(here);
        Thread other = new Thread(() -> collect(there));
        other.start();
        other.join();
        assertThat(here).contains("a constant").isEqualTo(there);
    }

    private static void collect(List<String> seen) {
        Gainsay.forAll(strings(), text -> seen.add(text.equals("a constant") ? text : text.trim()))
                .seed(7)
                .check();
    }
}
