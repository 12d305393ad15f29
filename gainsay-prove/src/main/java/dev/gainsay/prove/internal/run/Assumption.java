package dev.gainsay.prove.internal.run;

/** Something that a proof takes for granted. */
public enum Assumption {
    RESOURCES("memory and stack suffice"),
    ONE_THREAD("no other thread, reflection or native code changes the objects in use"),
    INITIALISERS("the static initialisers that were not modelled end normally and change no other class"),
    CLOSED_WORLD("no class from outside the class path overrides the methods called"),
    PURE_JDK("the JDK's functions of numbers, texts and dates give equal results for equal arguments"),
    UNSEEN(
            "what the code that was not entered does depends only on the calls made to it and the objects that it can reach, not on reflection or timing"),
    COLLECTIONS(
            "a collection that it is given keeps its interface's contract, has one order, holds what its declared type says, and is not changed by being read"),
    UNDISTURBED(
            "no collaborator, and no equals, hashCode, compareTo or toString, changes a collection while the method goes through it"),
    HASH_ORDER("the order of a new HashMap or HashSet does not count"),
    SAME_STATE("both versions start with equal values in the fields that they read"),
    VALUES("no other code tells equal strings, boxes, other immutable values or lambdas apart with =="),
    PRINTING("what is printed does not count"),
    MESSAGES("the messages and stack traces of exceptions do not count");

    private final String text;

    Assumption(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }
}
