package dev.gainsay.diff.internal.listing;

import java.io.Serializable;

/**
 * One example as Java.
 *
 * @param code with qualified names
 * @param erased the same for when that does not compile, with nothing left to infer
 * @param brief for a reader
 * @param completes whether the null that it returns only says that nothing was thrown
 */
public record Listing(String code, String erased, String brief, boolean completes, boolean usesNull)
        implements Serializable {}
