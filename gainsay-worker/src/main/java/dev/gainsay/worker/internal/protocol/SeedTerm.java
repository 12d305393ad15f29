package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A value or a statement of a {@link Seed}. It names classes and members, and so belongs to no side.
 *
 * @param type a name as {@link Class#getName} gives it
 */
public record SeedTerm(Sort sort, String type, String text, List<SeedTerm> parts) implements Serializable {
    public static final SeedTerm NULL = of(Sort.NULL, "", "");

    /** What the other components mean. */
    public enum Sort {
        NULL,
        /** A string or a box of that type, with that text. */
        LITERAL,
        /** The class object of that type. */
        CLASS,
        /** That type's static field of that name. */
        CONSTANT,
        /** An array of that type, with its elements. */
        ARRAY,
        /** A map of that type, with its keys and values in turn. */
        MAP,
        /** A constructor or static method of that type, by name and descriptor, with its arguments. */
        STATIC_CALL,
        /** The same for an instance method. The receiver comes first. */
        CALL,
        /** Sets that type's field of that name, in the first part, to the second. */
        SET,
        /** The seed's object with that index, which was of that type. */
        OBJECT,
        /** An object of that type that nothing describes. */
        UNKNOWN,
        /** A mock of that type, with its answers. */
        MOCK,
        /** What a mock's method gave, then the arguments that it was given. */
        ANSWER,
        /** As an answer, the argument with that index. */
        ARGUMENT,
        /** As an answer, an exception of that type. */
        THROW
    }

    public static SeedTerm of(Sort sort, String type, String text, SeedTerm... parts) {
        return new SeedTerm(sort, type, text, List.of(parts));
    }

    public boolean is(Sort wanted) {
        return sort == wanted;
    }

    public int index() {
        return Integer.parseInt(text);
    }

    /** Of a call or an answer. */
    public String methodName() {
        return text.substring(0, text.indexOf('('));
    }

    /** Of a call, as a class file spells it: {@code shop/Till.add(I)V}. */
    public String spelling() {
        return type.replace('.', '/') + "." + text;
    }

    /** Of a call or an answer. */
    public List<SeedTerm> arguments() {
        return sort == Sort.STATIC_CALL ? parts : parts.subList(1, parts.size());
    }

    /** This and all that it holds, the outer first. */
    public Stream<SeedTerm> flattened() {
        return Stream.concat(Stream.of(this), parts.stream().flatMap(SeedTerm::flattened));
    }
}
