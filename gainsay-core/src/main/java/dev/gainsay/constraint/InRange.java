package dev.gainsay.constraint;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A number or character within whole bounds, both included. A bound that is left out is the type's own. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PARAMETER, ElementType.FIELD, ElementType.TYPE_USE})
public @interface InRange {
    long min() default Long.MIN_VALUE;

    long max() default Long.MAX_VALUE;
}
