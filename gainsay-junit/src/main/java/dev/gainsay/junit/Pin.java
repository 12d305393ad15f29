package dev.gainsay.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that returns an input which a property always tries first: a {@code List} of the values of its
 * {@link ForAll} parameters, and then of its own draws. A failure's report prints such a method.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Pin {
    /** The name of the property's method. */
    String value();
}
