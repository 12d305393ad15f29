package dev.gainsay.prove.internal.run;

import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;

/** The state of a new exception that the JDK keeps. */
final class Throwables {
    static final String THROWABLE = "java/lang/Throwable";

    private Throwables() {}

    static Cell cause(Terms terms, Term exception) {
        return new Cell("cause", (int) exception.bits(), terms.zero(Sort.REF));
    }
}
