package dev.gainsay.internal.guide;

import java.util.regex.Pattern;

/** Two operands that a trial compared. Making the input turn one into the other may take another branch. */
sealed interface Comparison {
    int site();

    /** Two integers or characters. */
    record Integers(int site, long left, long right) implements Comparison {}

    /** Two floats. */
    record Reals(int site, double left, double right) implements Comparison {}

    /** Two texts. */
    record Texts(int site, String seen, String wanted) implements Comparison {}

    /** A text and a regular expression. */
    record Match(int site, String seen, Pattern pattern) implements Comparison {}
}
