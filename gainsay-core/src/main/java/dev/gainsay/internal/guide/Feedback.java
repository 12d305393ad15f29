package dev.gainsay.internal.guide;

import java.util.regex.Pattern;

/** All that a running trial tells the search. A site is any number that names one place in the code. */
public interface Feedback {
    /** Something happened that is worth keeping an input for, the first time: an edge taken, say. True if this is it. */
    boolean reached(int feature);

    /** A part of the trial took so many steps. */
    void took(long steps);

    /** The trial came within so many steps of the code that the search is after. */
    void approached(int distance);

    void compared(int site, long left, long right);

    void compared(int site, double left, double right);

    /** A text was compared with, searched for or looked up among others, of which {@code wanted} is one. */
    void compared(int site, String seen, String wanted);

    void matched(int site, String seen, Pattern pattern);

    /** Whether this trial's operands are being collected. If not, those that are costly to find can be left out. */
    boolean wantsOperands();

    /** Whether what follows is the subject of the trial, as it is at the start, or only its preparation. */
    void focus(boolean subject);
}
