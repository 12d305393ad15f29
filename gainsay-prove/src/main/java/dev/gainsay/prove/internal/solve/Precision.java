package dev.gainsay.prove.internal.solve;

/** How much of a formula's arithmetic the solver is told. What it is not told is an unknown function. */
enum Precision {
    /**
     * Values are whole numbers, of which only sums, small multiples, masks and order are known. Code that mostly passes
     * references around is decided far sooner so, since no bits have to be compared.
     */
    NUMBERS,
    /** Values are bits. Float arithmetic, and the products and quotients of unknowns, are left unknown. */
    COARSE,
    EXACT
}
