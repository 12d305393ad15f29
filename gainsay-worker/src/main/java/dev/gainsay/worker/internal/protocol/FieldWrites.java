package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.Set;

/**
 * How the code of every side assigns its instance fields. Members are given by their {@link #key}.
 *
 * @param unassigned the fields that no code assigns
 * @param defaulted those that only a constructor without parameters assigns, and that no command reads
 * @param mutators the methods that assign a field of their receiver, themselves or through another
 */
public record FieldWrites(Set<String> unassigned, Set<String> defaulted, Set<String> mutators) implements Serializable {
    /** A member, after the binary name of the class that declares it. */
    public static String key(String owner, String name) {
        return owner + "#" + name;
    }
}
