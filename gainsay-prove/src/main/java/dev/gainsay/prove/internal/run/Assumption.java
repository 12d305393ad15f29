package dev.gainsay.prove.internal.run;

/** Something that a proof takes for granted. */
public enum Assumption {
    RESOURCES("memory and stack suffice"),
    ONE_THREAD("no other thread, reflection or native code changes the objects in use"),
    INITIALISERS("the static initialisers that were not modelled end normally and change no other class"),
    CLOSED_WORLD("no class from outside the class path overrides the methods called"),
    PURE_JDK("the JDK's text and mathematical functions give equal results for equal arguments"),
    SAME_STATE("both versions start with equal values in the fields that they read"),
    VALUES("no other code tells equal strings or boxes apart with =="),
    PRINTING("what is printed does not count"),
    MESSAGES("the messages of exceptions do not count");

    private final String text;

    Assumption(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }
}
