package dev.gainsay.junit.usage;

import static java.lang.annotation.RetentionPolicy.RUNTIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Status;
import dev.gainsay.TypeOf;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.OverridesAttribute;
import jakarta.validation.Payload;
import jakarta.validation.Valid;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.hibernate.validator.constraints.CompositionType;
import org.hibernate.validator.constraints.ConstraintComposition;
import org.hibernate.validator.constraints.CreditCardNumber;
import org.hibernate.validator.constraints.EAN;
import org.hibernate.validator.constraints.ISBN;
import org.hibernate.validator.constraints.Length;
import org.hibernate.validator.constraints.Range;
import org.hibernate.validator.constraints.URL;
import org.hibernate.validator.constraints.UUID;
import org.hibernate.validator.constraints.UniqueElements;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.constraints.time.DurationMin;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;
import org.junit.jupiter.api.Test;

/** Derived values are judged by Hibernate Validator itself. */
class ValidatorTest {
    private static final Validator VALIDATOR = Validation.byDefaultProvider()
            .configure()
            .messageInterpolator(new ParameterMessageInterpolator())
            .buildValidatorFactory()
            .getValidator();

    /** All that a property was tried on, having checked that each is valid. */
    static <T> List<T> tried(Gen<T> gen) {
        List<T> seen = new ArrayList<>();
        Gainsay.forAll(gen, seen::add).tries(200).seed(1).check();
        assertThat(seen)
                .allSatisfy(value -> assertThat(VALIDATOR.validate(value)).isEmpty());
        return seen;
    }

    record Provided(
            @Length(min = 3, max = 5) String code,
            @Range(min = 10, max = 20) int level,
            @URL String link,

            @URL(protocol = "ftp", host = "files.test", port = 21)
            String mirror,

            @URL(regexp = "^https.*") String secure,
            @UniqueElements @Size(min = 2) List<Boolean> flags,

            @DurationMin(seconds = 5) @DurationMax(minutes = 1, inclusive = false)
            Duration pause) {}

    record Numbered(
            @CreditCardNumber String card,
            @ISBN String book,
            @EAN String article,
            @UUID String id) {}

    @Test
    void hibernatesOwnConstraintsHold() {
        List<Provided> all = tried(Gens.of(Provided.class));
        assertThat(all).extracting(Provided::level).contains(10, 20);
        assertThat(all).extracting(each -> each.code().length()).containsOnly(3, 4, 5);
        assertThat(all).extracting(Provided::link).doesNotContain("");
        assertThat(tried(Gens.of(Numbered.class))).extracting(Numbered::card).doesNotContain("");
    }

    record Mailed(
            @Email(regexp = ".*@acme\\.io") String work,
            @Email(regexp = ".+\\.edu$") String school,
            @Email(regexp = "^[\\w.+-]+@[^@]+\\.[a-z]{2,}$") String home,
            @Email @Pattern(regexp = "admin.*") String admin) {}

    @Test
    void anAddressMatchesItsPatternToo() {
        assertThat(tried(Gens.of(Mailed.class))).extracting(Mailed::work).allMatch(work -> work.endsWith("@acme.io"));
    }

    @Retention(RUNTIME)
    @Constraint(validatedBy = {})
    @Pattern(regexp = "[A-Z]+")
    @Size(min = 4)
    @interface Sku {
        String message() default "";

        Class<?>[] groups() default {};

        Class<? extends Payload>[] payload() default {};

        @OverridesAttribute(constraint = Size.class, name = "max")
        int longest();
    }

    @Retention(RUNTIME)
    @Constraint(validatedBy = {})
    @ConstraintComposition(CompositionType.OR)
    @Max(-5)
    @Min(5)
    @interface Far {
        String message() default "";

        Class<?>[] groups() default {};

        Class<? extends Payload>[] payload() default {};
    }

    @Retention(RUNTIME)
    @Target({ElementType.FIELD, ElementType.PARAMETER, ElementType.TYPE_USE})
    @Constraint(validatedBy = Divides.class)
    @interface MultipleOf {
        String message() default "";

        Class<?>[] groups() default {};

        Class<? extends Payload>[] payload() default {};

        int value();
    }

    public static class Divides implements ConstraintValidator<MultipleOf, Integer> {
        private int step;

        @Override
        public void initialize(MultipleOf annotation) {
            step = annotation.value();
        }

        @Override
        public boolean isValid(Integer value, ConstraintValidatorContext context) {
            context.buildConstraintViolationWithTemplate("off").addConstraintViolation();
            return value % step == 0;
        }
    }

    record Item(
            @Sku(longest = 6) String sku,
            @Far int offset,
            @MultipleOf(6) int eggs,
            Optional<@MultipleOf(5) Integer> cents) {}

    record Stay(LocalDate from, LocalDate to, List<@Valid Item> items) {
        @AssertTrue
        boolean isInOrder() {
            return from.isBefore(to);
        }
    }

    @Test
    void composedAndCustomConstraintsHold() {
        List<Item> items = tried(Gens.of(Item.class));
        assertThat(items).extracting(item -> item.sku().length()).containsOnly(4, 5, 6);
        assertThat(items).extracting(Item::offset).contains(-5, 5);
        assertThat(tried(Gens.of(Stay.class))).anyMatch(stay -> stay.items().size() > 2);
        assertThat(Gens.of(new TypeOf<@MultipleOf(7) Integer>() {}).samples(50, 1))
                .allMatch(n -> n % 7 == 0);
    }

    @Test
    void aFailureShrinksToAValidValue() {
        assertThat(Gainsay.forAll(
                                Gens.of(Item.class),
                                item -> assertThat(item.eggs()).isLessThan(1))
                        .seed(1)
                        .run()
                        .counterexample())
                .singleElement()
                .satisfies(item -> assertThat(VALIDATOR.validate(item)).isEmpty());
    }

    interface Named {
        @Size(min = 2)
        String getName();
    }

    record Inheriting(String name) implements Named {
        @Override
        public String getName() {
            return name;
        }
    }

    @Test
    void theValidatorHasTheLastWord() {
        assertThat(tried(Gens.of(Inheriting.class))).hasSize(200);
    }

    static class Stamped {
        @NotNull
        String stamp;

        Stamped(int unrelated) {}
    }

    @Test
    void aConstraintThatNothingMeetsIsNamed() {
        var result = Gainsay.forAll(Gens.of(Stamped.class), any -> {})
                .tries(1)
                .seed(1)
                .run();
        assertThat(result.status()).isEqualTo(Status.GAVE_UP);
        assertThat(result.toString()).contains("@NotNull on Stamped.stamp");
        assertThatThrownBy(() -> Gens.of(new TypeOf<@MultipleOf(2) String>() {}))
                .hasMessageStartingWith("Cannot tell which values of java.lang.String meet @MultipleOf");
    }

    @Test
    void aGivenFieldMayBreakItsConstraints() {
        assertThat(Gens.of(Item.class, Map.of("sku", Gens.just("?"))).samples(10, 1))
                .allMatch(item -> item.sku().equals("?") && item.eggs() % 6 == 0);
    }
}
