package dev.gainsay;

/** What a pass rests on. */
public enum Evidence {
    /** Some inputs were tried. */
    SAMPLED,
    /** Every input that the generators can make was tried. */
    EXHAUSTED,
    /** No input can fail. */
    PROVED
}
