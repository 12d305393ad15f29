package dev.gainsay.internal.tape;

/** What a choice is. Every choice is held in a {@code long}; a float as its bits. */
public enum Kind {
    INTEGER(0),
    BOOLEAN(1),
    FLOAT(2),
    CODE_POINT(3),
    /** An index into alternatives, of which the earlier are simpler. Arithmetic on it means nothing. */
    PICK(4),
    /** No choice but a gap in a tape to be replayed, which the dice fill: see {@link Tape#vary}. */
    GAP(5);

    private static final Kind[] BY_CODE = values();

    /** What a tape holds in its place: storing a reference would cost the garbage collector's barrier. */
    final byte code;

    Kind(int code) {
        this.code = (byte) code;
    }

    static Kind of(byte code) {
        return BY_CODE[code];
    }
}
