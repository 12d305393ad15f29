package dev.gainsay.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Laws;
import dev.gainsay.Provides;
import dev.gainsay.TypeOf;
import dev.gainsay.constraint.InRange;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** The generators that a business model needs. */
class EverydayTest {
    private static <T> T smallest(Gen<T> gen, Predicate<T> fails) {
        @SuppressWarnings("unchecked") // It is that generator's value.
        T value = (T)
                Laws.valid(gen, fails.negate()).seed(1).run().counterexample().get(0);
        return value;
    }

    record User(@InRange(min = 1, max = 6) long id, String name) {}

    static final class Visit {
        final int room;

        Visit() {
            this(0);
        }

        Visit(int room) {
            this.room = room;
        }
    }

    @Test
    void oneFieldIsGivenAndTheOthersAreDerived() {
        Gen<User> users = Gens.of(User.class, Map.of("id", Gens.ints(70, 79)));
        assertThat(smallest(users, user -> !user.name().isEmpty())).isEqualTo(new User(70, "a"));
        assertThat(Gens.of(User.class).samples(20, 1)).allMatch(user -> user.id() <= 6);
        assertThat(Gens.of(Visit.class, Map.of("room", Gens.just(12))).samples(20, 1))
                .allMatch(visit -> visit.room == 12);
    }

    @Test
    void aWrongFieldOrGeneratorIsNamed() {
        assertThatThrownBy(() -> Gens.of(User.class, Map.of("nme", Gens.strings())))
                .hasMessage("User has no field nme: name one of [id, name].");
        assertThatThrownBy(
                        () -> Gens.of(User.class, Map.of("name", Gens.ints())).samples(1, 1))
                .hasMessage(
                        "The generator for User.name made a java.lang.Integer, but the field is a java.lang.String.");
    }

    @Test
    void aListIsUniqueByItsKeyAndStaysSoWhenItShrinks() {
        Gen<List<User>> lists = Gens.uniqueLists(Gens.of(User.class), User::id, 1, 6);
        assertThat(lists.samples(100, 1))
                .allSatisfy(users -> assertThat(users).extracting(User::id).doesNotHaveDuplicates())
                .anyMatch(users -> users.size() > 4);
        assertThat(smallest(lists, users -> users.size() > 1)).containsExactly(new User(1, ""), new User(2, ""));
    }

    @Test
    void datesAndDecimalsKeepToTheirRanges() {
        Gen<LocalDate> days = Gens.dates(LocalDate.of(2024, 2, 27), LocalDate.of(2024, 3, 1));
        assertThat(days.samples(100, 1)).extracting(LocalDate::getDayOfYear).containsOnly(58, 59, 60, 61);
        assertThat(Gens.dates(LocalDate.MIN, LocalDate.MAX).samples(100, 1)).anyMatch(day -> day.getYear() > 9999);
        Gen<BigDecimal> prices = Gens.decimals(new BigDecimal("0.05"), new BigDecimal("9.99"), 2);
        assertThat(prices.samples(200, 1))
                .extracting(price -> price.movePointRight(2).intValueExact())
                .allMatch(cents -> cents >= 5 && cents <= 999)
                .anyMatch(cents -> cents % 10 != 0);
        assertThatThrownBy(() -> Gens.decimals(BigDecimal.TEN, BigDecimal.ONE, 2))
                .hasMessageContaining("min <= max");
        assertThatThrownBy(() -> Gens.dates(LocalDate.MAX, LocalDate.EPOCH)).hasMessageContaining("swap the bounds");
    }

    record Page<T>(List<T> items, int total) {}

    record Pick<E>(E constant) {}

    @Provides
    static <T> Gen<Page<T>> anyPages(Gen<T> items) {
        return Gens.lists(items).map(list -> new Page<>(list, list.size()));
    }

    @Provides
    static Gen<Page<String>> textPages() {
        return Gens.just(new Page<>(List.of(), -1));
    }

    @Provides
    static <E extends Enum<E>> Gen<Pick<E>> firsts(Class<E> type) {
        return Gens.just(new Pick<>(type.getEnumConstants()[0]));
    }

    @Test
    void aGenericProviderServesEveryTypeThatFits() {
        assertThat(Gens.of(new TypeOf<Page<Page<@InRange(min = 3, max = 4) Integer>>>() {})
                        .samples(20, 1))
                .allMatch(page -> page.total() == page.items().size())
                .flatMap(Page::items)
                .allMatch(page -> page.total() == page.items().size())
                .flatMap(Page::items)
                .containsOnly(3, 4);
        assertThat(Gens.of(new TypeOf<Page<String>>() {}).samples(5, 1)).allMatch(page -> page.total() == -1);
        assertThat(Gens.of(new TypeOf<Pick<DayOfWeek>>() {}).samples(20, 1)).containsOnly(new Pick<>(DayOfWeek.MONDAY));
        assertThat(Gens.of(new TypeOf<Pick<Boolean>>() {}).samples(20, 1)).contains(new Pick<>(true));
        assertThatThrownBy(() -> Gens.of(new TypeOf<Page<Thread>>() {}))
                .hasMessageStartingWith("Cannot build a java.lang.Thread");
    }
}
