package dev.gainsay.internal.trial;

import org.jspecify.annotations.Nullable;

/** Ends a whole search from inside a try, which says nothing about its input. */
public final class Abort extends Error {
    private static final long serialVersionUID = 1L;

    /** The {@code reason} is what the search's caller is to learn, if anything. */
    public Abort(@Nullable Throwable reason) {
        super(null, reason, false, false);
    }
}
