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
        READ,
        WRITE,
        READ_STATIC,
        WRITE_STATIC
    }

    public boolean isCall() {
        return how == How.CALL || how == How.DISPATCH;
    }
}
