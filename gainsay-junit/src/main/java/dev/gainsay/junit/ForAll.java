package dev.gainsay.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a parameter of a {@link Property} as an input. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PARAMETER, ElementType.ANNOTATION_TYPE})
public @interface ForAll {
    /**
     * The name of a method without parameters that returns the generator: one of the test's class, of a class around it,
     * or {@code com.acme.Generators#coins}. By default the values are derived from the parameter's type.
     */
    String value() default "";
}
