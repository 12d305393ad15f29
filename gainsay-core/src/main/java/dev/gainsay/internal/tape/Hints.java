package dev.gainsay.internal.tape;

import org.jspecify.annotations.Nullable;

/** Values worth trying that the dice would never hit by chance, such as the constants of the code under test. */
public interface Hints {
    /** A hinted integer, or {@code otherwise}. It may be out of the wanted range, and is then ignored. */
    long integer(Chance chance, long otherwise);

    double real(Chance chance, double otherwise);

    int codePoint(Chance chance, int otherwise);

    /** A whole text, or null to have one drawn a character at a time. */
    @Nullable
    String text(Chance chance);
}
