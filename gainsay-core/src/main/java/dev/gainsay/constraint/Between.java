package dev.gainsay.constraint;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A value within bounds that are written as text, both included: {@code "0.01"} for a number, {@code "2024-02-29"} or
 * {@code "PT5M"} for a type of {@code java.time}. A bound that is left out is the type's own.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PARAMETER, ElementType.FIELD, ElementType.TYPE_USE})
public @interface Between {
    String min() default "";

    String max() default "";

    /** For a {@code BigDecimal}, the most decimal places that it may have. */
    int places() default -1;
}
