package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A method or constructor, as reports name it.
 *
 * @param type the binary name of its class
 * @param name {@code <init>} for a constructor
 * @param parameters the binary names of their types, with {@code []} for arrays
 */
public record MethodName(String type, String name, List<String> parameters)
        implements Serializable, Comparable<MethodName> {
    public static final String CONSTRUCTOR = "<init>";

    /** Without packages: {@code Money.add(Money)}. */
    public String brief() {
        String call = name.equals(CONSTRUCTOR) ? "new " + simple(type) : simple(type) + "." + name;
        return call + parameters.stream().map(MethodName::simple).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String simple(String type) {
        return type.substring(type.lastIndexOf('.') + 1).replace('$', '.');
    }

    @Override
    public int compareTo(MethodName other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
        return type + "#" + name + "(" + String.join(",", parameters) + ")";
    }
}
