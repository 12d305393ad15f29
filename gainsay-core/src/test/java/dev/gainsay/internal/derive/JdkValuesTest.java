package dev.gainsay.internal.derive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.DayOfWeek;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdkValuesTest {
    private static <T> List<T> draw(Class<T> type, Plan<?> plan) {
        Tape tape = new Tape();
        Dice dice = new Dice(1);
        List<T> values = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            tape.roll(dice);
            values.add(type.cast(plan.value(tape)));
        }
        return values;
    }

    private static Plan<?> plan(Class<?> type) {
        return new Deriver(new DeclaredMakers()).plan(Shape.of(type));
    }

    private static Object evaluate(Expr expr) throws ReflectiveOperationException {
        if (!(expr instanceof Expr.Call call)) {
            return ((Expr.Literal) expr).value();
        }
        List<Object> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            arguments.add(evaluate(argument));
        }
        return call.target() instanceof Method method
                ? method.invoke(null, arguments.toArray())
                : ((Constructor<?>) call.target()).newInstance(arguments.toArray());
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                BigInteger.class,
                BigDecimal.class,
                UUID.class,
                Locale.class,
                Currency.class,
                Charset.class,
                OptionalInt.class,
                OptionalLong.class,
                OptionalDouble.class,
                java.util.Date.class,
                TimeZone.class,
                LocalDate.class,
                LocalTime.class,
                LocalDateTime.class,
                Instant.class,
                Year.class,
                YearMonth.class,
                MonthDay.class,
                OffsetTime.class,
                OffsetDateTime.class,
                ZonedDateTime.class,
                ZoneId.class,
                ZoneOffset.class,
                Duration.class,
                Period.class,
                Clock.class,
                DayOfWeek.class
            })
    void anExpressionEvaluatesToTheValueOfTheSameChoices(Class<?> type) throws ReflectiveOperationException {
        Plan<?> plan = plan(type);
        Tape tape = new Tape();
        Dice dice = new Dice(2);
        for (int i = 0; i < 300; i++) {
            tape.roll(dice);
            Expr expr = plan.expression(tape);
            Choices read = tape.choices();
            tape.replay(read);
            assertThat((Object) plan.value(tape))
                    .isInstanceOf(type)
                    .isEqualTo(
                            expr instanceof Expr.Read constant
                                    ? constant.field().get(null)
                                    : evaluate(expr));
            assertThat(tape.choices()).isEqualTo(read);
        }
    }

    @Test
    void leapDaysAndMonthEndsAreCommon() {
        List<LocalDate> dates = draw(LocalDate.class, plan(LocalDate.class));
        assertThat(dates)
                .filteredOn(date -> MonthDay.from(date).equals(MonthDay.of(2, 29)))
                .hasSizeGreaterThan(30);
        assertThat(dates)
                .filteredOn(date -> date.getDayOfMonth() == date.lengthOfMonth())
                .hasSizeGreaterThan(200);
        assertThat(dates)
                .filteredOn(date -> date.getYear() > 1949 && date.getYear() < 2050)
                .hasSizeGreaterThan(750);
    }

    @Test
    void boundsHoldAndAreReached() {
        List<LocalDate> dates = draw(LocalDate.class, Times.between(LocalDate.class, "2023-11-30", "2024-03-02"));
        assertThat(Collections.min(dates)).isEqualTo("2023-11-30");
        assertThat(Collections.max(dates)).isEqualTo("2024-03-02");
        BigInteger huge = BigInteger.TEN.pow(30);
        List<BigInteger> numbers = draw(BigInteger.class, BigNumbers.integers(BigInteger.TEN, huge));
        assertThat(Collections.min(numbers)).isEqualTo(10);
        assertThat(Collections.max(numbers)).isEqualTo(huge);
    }
}
