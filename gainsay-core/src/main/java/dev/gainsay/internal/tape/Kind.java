package dev.gainsay.internal.tape;

/** What a choice is. Every choice is held in a {@code long}; a float as its bits. */
public enum Kind {
    INTEGER,
    BOOLEAN,
    FLOAT,
    CODE_POINT,
    /** An index into alternatives, of which the earlier are simpler. Arithmetic on it means nothing. */
    PICK,
    /** No choice but a gap in a tape to be replayed, which the dice fill: see {@link Tape#vary}. */
    GAP
}
