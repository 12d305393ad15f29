package dev.gainsay.internal.derive;

/** No way is known to build a type. */
public final class Underivable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String type;

    public Underivable(Shape shape) {
        super("Cannot build a " + shape);
        type = shape.toString();
    }

    public String type() {
        return type;
    }
}
