package dev.gainsay.internal.derive;

/**
 * How many elements a container has.
 *
 * @param distinct whether an element that equals an earlier one is drawn again, and not left for the container to drop
 */
public record SizeRange(int min, int max, boolean distinct) {
    public static final SizeRange ANY = new SizeRange(0, Integer.MAX_VALUE, false);

    public SizeRange {
        if (min < 0 || min > max) {
            throw new IllegalArgumentException("No size lies from " + min + " to " + max + ": give 0 <= min <= max.");
        }
    }
}
