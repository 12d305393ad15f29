package dev.gainsay.bytecode.internal.code;

/** Code does something that has no exact model. Nothing is proved of a method that can get there. */
public final class Unmodelled extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** {@code deed} is what the code does, such as "calls java.util.List#size". */
    public Unmodelled(String deed) {
        super(deed, null, false, false);
    }

    public String deed() {
        return String.valueOf(getMessage());
    }
}
