package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.MethodBody;

/** What a run is told about the other version of its code. By default there is no other. */
public interface Abstraction {
    Abstraction NONE = new Abstraction() {};

    /** Whether a call of this method is left unknown rather than entered. */
    default boolean hides(MethodBody callee) {
        return false;
    }

    /** Whether a recursive call is left unknown. */
    default boolean hidesRecursion() {
        return false;
    }

    /** A name that the body of a lambda shares with those of either version that have the same code. */
    default String nameOf(MethodBody lambda) {
        return lambda.key();
    }

    /** A name for a local class that does not depend on the compiler's numbering. */
    default String nameOf(String localClass) {
        return localClass;
    }
}
