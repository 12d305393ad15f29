package dev.gainsay;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Registers the generator that a static method returns for its type, wherever that type is derived.
 *
 * <p>A generic method serves every type that fits, and is given a {@code Gen<T>} or {@code Class<T>} for each that it
 * declares: {@code static <T> Gen<Page<T>> pages(Gen<T> items)}.
 *
 * <p>It serves the properties of its class, of that class's subclasses and of the classes nested in it. It serves a whole
 * project if its class is named on a line of the resource {@code META-INF/gainsay/generators}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Provides {}
