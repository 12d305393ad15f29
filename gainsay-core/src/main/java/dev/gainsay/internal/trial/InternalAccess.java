package dev.gainsay.internal.trial;

/** How the engine gets behind a type of the public API, without that type naming anything internal. */
public interface InternalAccess {
    Object backing();

    static <T> T of(Object facade, Class<T> type) {
        return type.cast(((InternalAccess) facade).backing());
    }
}
