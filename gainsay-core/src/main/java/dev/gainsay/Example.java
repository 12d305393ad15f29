package dev.gainsay;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Target;

/**
 * Says what a method returns for one input, which {@code gainsay check} runs. Any annotation with this simple name
 * serves, so production code need not depend on Gainsay.
 */
@Documented
@Target(ElementType.METHOD)
@Repeatable(Example.All.class)
public @interface Example {
    /** A Java expression for each parameter. A string may be written without its quotes. */
    String[] args() default {};

    /** A Java expression for the result. */
    String returns();

    /** Holds a method's examples when it has several. */
    @Documented
    @Target(ElementType.METHOD)
    @interface All {
        Example[] value();
    }
}
