package dev.gainsay.usage;

import static dev.gainsay.usage.Tries.tried;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.Gens;
import dev.gainsay.TypeOf;
import dev.gainsay.constraint.Between;
import dev.gainsay.constraint.Chars;
import dev.gainsay.constraint.InRange;
import dev.gainsay.constraint.Matches;
import dev.gainsay.constraint.OrNull;
import dev.gainsay.constraint.Size;
import dev.gainsay.constraint.Unique;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.Future;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Past;
import jakarta.validation.constraints.Positive;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class DerivedConstraintsTest {
    @SuppressWarnings("ArrayRecordComponent")
    record Ours(
            @InRange(min = -3, max = 300) short small,
            @Between(min = "0.5", max = "1.5") double ratio,

            @Between(min = "0.01", max = "99.99", places = 2)
            BigDecimal price,

            @Between(min = "2024-02-01", max = "2024-03-01") LocalDate day,
            @Chars("a-f0-9") @Size(min = 2, max = 4) String hex,
            @Matches("[A-Z]{2}-\\d+") @Size(max = 6) String code,
            @OrNull String note,
            @Size(min = 2, max = 5) @Unique List<@InRange(min = 1, max = 5) Integer> picks,

            @Size(min = 1, max = 2) @InRange(min = 7, max = 8)
            int[] digits,

            @Size(min = 3) Map<@Size(max = 1) String, @Nullable Boolean> flags) {
        Ours {
            Objects.requireNonNull(hex);
        }
    }

    @Test
    void constraintsHoldAndTheirEdgesTurnUp() {
        List<Ours> all = tried(Gens.of(Ours.class));
        assertThat(all)
                .extracting(Ours::small)
                .allMatch(n -> n >= -3 && n <= 300)
                .contains((short) -3, (short) 300);
        assertThat(all)
                .extracting(Ours::ratio)
                .allMatch(x -> x >= 0.5 && x <= 1.5)
                .contains(0.5, 1.5);
        assertThat(all)
                .extracting(ours -> ours.price().movePointRight(2).intValueExact())
                .allMatch(n -> n >= 1 && n <= 9999)
                .contains(1, 9999);
        assertThat(all)
                .extracting(ours -> ours.day().getDayOfYear())
                .allMatch(n -> n >= 32 && n <= 61)
                .contains(32, 60, 61);
        assertThat(all).extracting(Ours::hex).allMatch(text -> text.matches("[a-f0-9]{2,4}"));
        assertThat(all).extracting(Ours::code).allMatch(text -> text.matches("[A-Z]{2}-\\d{1,3}"));
        assertThat(all).extracting(Ours::note).containsNull().contains("");
        assertThat(all)
                .extracting(ours -> Set.of(ours.picks().toArray()).size())
                .containsOnly(2, 3, 4, 5);
        assertThat(all)
                .extracting(ours -> Arrays.toString(ours.digits()))
                .containsOnly("[7]", "[8]", "[7, 7]", "[7, 8]", "[8, 7]", "[8, 8]");
        assertThat(all)
                .extracting(Ours::flags)
                .allMatch(map -> map.size() >= 3)
                .anyMatch(map -> map.containsValue(null));
    }

    interface Review {}

    record Validated(
            @Min(18) @Max(120) int age,
            @Positive double weight,

            @DecimalMin(value = "0", inclusive = false) @Digits(integer = 3, fraction = 2)
            BigDecimal price,

            @NotBlank @jakarta.validation.constraints.Size(max = 3)
            String name,

            @Email String mail,

            @jakarta.validation.constraints.Pattern(regexp = "\\d{5}")
            String zip,

            @NotEmpty List<@Positive Long> ids,
            @Past LocalDate born,
            @Future Instant due,
            @AssertTrue boolean agreed,
            @Min(value = 5, groups = Review.class) int draft) {}

    @Test
    void jakartaConstraintsHold() {
        assertThat(tried(Gens.of(Validated.class)))
                .anyMatch(each -> each.draft() < 5)
                .allSatisfy(each -> {
                    assertThat(each.age()).isBetween(18, 120);
                    assertThat(each.weight()).isPositive();
                    assertThat(each.price().movePointRight(2).intValueExact()).isBetween(1, 99_999);
                    assertThat(each.name()).isNotBlank().hasSizeLessThan(4);
                    assertThat(each.mail()).matches("[\\w.]+@\\w+\\.\\w+");
                    assertThat(each.zip()).matches("\\d{5}");
                    assertThat(each.ids()).isNotEmpty().allMatch(id -> id > 0);
                    assertThat(each.born()).isBefore("2025-01-01");
                    assertThat(each.due()).isAfter("2099-01-01T00:00:00Z");
                    assertThat(each.agreed()).isTrue();
                });
    }

    @Test
    void aSizedStringHoldsSupplementaryCharactersWithinItsBounds() {
        assertThat(tried(Gens.of(new TypeOf<@Size(min = 2, max = 4) String>() {})))
                .allMatch(text -> text.codePoints().count() >= 2 && text.length() <= 4)
                .anyMatch(text -> text.codePoints().count() < text.length());
    }

    @Test
    void noConstraintIsIgnored() {
        assertThat(tried(Gens.of(new TypeOf<List<? extends @InRange(min = 1, max = 9) Integer>>() {})))
                .allMatch(list -> list.stream().allMatch(n -> n >= 1 && n <= 9));
        assertThatThrownBy(() -> Gens.of(new TypeOf<@Size(max = 3) Optional<String>>() {}))
                .hasMessageEndingWith("An Optional has no size: annotate its element type.");
    }

    @Test
    void aYearOrAMonthIsABound() {
        assertThat(tried(Gens.of(new TypeOf<@Between(min = "2020", max = "2022") Year>() {})))
                .extracting(Year::getValue)
                .containsOnly(2020, 2021, 2022);
        assertThat(tried(Gens.of(new TypeOf<@Between(min = "2020-12", max = "2021-02") YearMonth>() {})))
                .extracting(YearMonth::toString)
                .containsOnly("2020-12", "2021-01", "2021-02");
        assertThatThrownBy(() -> Gens.of(new TypeOf<@Between(min = "May") YearMonth>() {}))
                .hasMessageContaining("write it in ISO-8601");
    }
}
