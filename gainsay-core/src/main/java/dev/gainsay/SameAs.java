package dev.gainsay;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Claims that a method behaves as another of its class does, which {@code gainsay check} tests or proves. Any annotation
 * with this simple name serves, so production code need not depend on Gainsay.
 */
@Documented
@Target(ElementType.METHOD)
public @interface SameAs {
    /** The name of a method with the same parameters and result, that is not private. */
    String value();
}
