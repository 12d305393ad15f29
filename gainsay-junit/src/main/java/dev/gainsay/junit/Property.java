package dev.gainsay.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Makes a method a property: one Jupiter test that is tried on many inputs. Its parameters are {@link ForAll} inputs, a
 * {@link dev.gainsay.Trial}, or anything else that Jupiter resolves.
 *
 * <p>{@code @BeforeEach} and {@code @AfterEach} methods run around every try. A property that does not pass throws an
 * {@code AssertionError}, whose cause is what the method threw.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Test
@ExtendWith(PropertyExtension.class)
public @interface Property {
    /** How many inputs must pass. By default it is the configuration parameter {@code gainsay.tries}, or else 1,000. */
    int tries() default -1;

    /** By default it is the configuration parameter {@code gainsay.seed}, or else a new one for each run. */
    long seed() default Long.MIN_VALUE;

    /**
     * How long to search, such as {@code "30s"}. If the number of tries is set too, whichever ends first ends the search.
     * By default it is the configuration parameter {@code gainsay.budget}.
     */
    String budget() default "";

    /**
     * How long one try may take before it is reported as stuck. By default it is the configuration parameter
     * {@code gainsay.timeout}, or else 30 s.
     */
    String timeout() default "";

    /** Whether to go on until each share that {@code cover} requires is known to be met or missed. */
    boolean checkCoverage() default false;

    /** Whether to steer the search by the branches that the code takes and the values that it compares. */
    boolean guided() default false;

    /** Whether to pass only if every input was tried, or if {@code gainsay-prove} shows that none can fail. */
    boolean mustProve() default false;

    /** Whether to print the simplest passing input for each label. */
    boolean labelExamples() default false;

    /** Whether it pins the whole result, so that coverage grades what it reaches as complete. */
    boolean complete() default false;
}
