package dev.gainsay.diff.internal.result;

import java.util.List;

/**
 * What a method's proof rests on, or that one is missing.
 *
 * @param assumptions what a proof took for granted; empty if there is none
 * @param owed whether an assert whose message starts with {@code prove} is without one
 */
public record Proof(List<String> assumptions, boolean owed) {
    public static final Proof NONE = new Proof(List.of(), false);
}
