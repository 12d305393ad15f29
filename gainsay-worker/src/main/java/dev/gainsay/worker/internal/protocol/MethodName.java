package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A method, a constructor, a field or a class itself, as reports name it.
 *
 * @param type the binary name of its class
 * @param name {@code <init>} for a constructor, and its simple name for a class
 * @param parameters the binary names of their types, with {@code []} for arrays
 */
public record MethodName(String type, String name, List<String> parameters, Kind kind)
        implements Serializable, Comparable<MethodName> {
    public static final String CONSTRUCTOR = "<init>";

    /** What is named. Only a method, or a constructor, can be called. */
    public enum Kind {
        METHOD,
        FIELD,
        CLASS
    }

    public MethodName(String type, String name, List<String> parameters) {
        this(type, name, parameters, Kind.METHOD);
    }

    public static MethodName ofField(String type, String name) {
        return new MethodName(type, name, List.of(), Kind.FIELD);
    }

    public static MethodName ofClass(String type) {
        return new MethodName(type, simple(type), List.of(), Kind.CLASS);
    }

    /** Without packages: {@code Money.add(Money)}. */
    public String brief() {
        if (kind != Kind.METHOD) {
            return kind == Kind.CLASS ? name : simple(type) + "." + name;
        }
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
