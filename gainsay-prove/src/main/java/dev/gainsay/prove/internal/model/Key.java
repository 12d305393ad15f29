package dev.gainsay.prove.internal.model;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * A model stands in for a call only where this argument is known to be null, an enum constant or an immutable value of
 * the JDK's. Comparing or hashing it then runs none of the user's code.
 */
@Target(ElementType.PARAMETER)
public @interface Key {}
