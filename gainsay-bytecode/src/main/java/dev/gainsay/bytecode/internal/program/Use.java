package dev.gainsay.bytecode.internal.program;

/**
 * What an instruction does with another part of the program.
 *
 * @param member a method's name and descriptor; a field's name, a colon and its descriptor; or empty for a class
 */
public record Use(How how, String owner, String member) {
    /** The kinds of use. */
    public enum How {
        CALL,
        DISPATCH,
        CREATE,
        /** Tests for a class, or catches it. */
        TEST,
        /** Casts to a class, or loads it as a constant. */
        NAME,
        /** Makes a lambda of an interface. The member is the owner of its body, a dot and the body's signature. */
        LAMBDA,
        /** Enters a {@code synchronized} block. */
        LOCK,
        READ,
        WRITE,
        READ_STATIC,
        WRITE_STATIC
    }

    public boolean isCall() {
        return how == How.CALL || how == How.DISPATCH;
    }

    public boolean isOfField() {
        return how == How.READ || how == How.WRITE || isOfStaticField();
    }

    public boolean isOfStaticField() {
        return how == How.READ_STATIC || how == How.WRITE_STATIC;
    }

    /** The member without its descriptor. */
    public String name() {
        int end = member.indexOf(isOfField() ? ':' : '(');
        return end < 0 ? member : member.substring(0, end);
    }

    /** For a lambda, the call that runs it. */
    public Use body() {
        int dot = member.indexOf('.');
        return new Use(How.CALL, member.substring(0, dot), member.substring(dot + 1));
    }
}
