package dev.gainsay.prove.internal.loop;

import dev.gainsay.prove.internal.term.Term;

/** A claim about the start of every iteration of a loop, in the runs that meet a condition. */
record Guess(Term when, Term claim) {}
