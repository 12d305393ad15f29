package dev.gainsay.internal.trial;

/** Work of Gainsay's own that a try sets off, such as rewriting the JDK. It does not count against the try's timeout. */
public final class Preparation {
    private static int underWay;

    private Preparation() {}

    public static synchronized void begin() {
        underWay++;
    }

    public static synchronized void end() {
        underWay--;
    }

    public static synchronized boolean isUnderWay() {
        return underWay > 0;
    }
}
