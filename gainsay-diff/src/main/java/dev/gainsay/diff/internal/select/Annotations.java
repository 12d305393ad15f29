package dev.gainsay.diff.internal.select;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * What a method's annotations claim. They are known by their simple names, so that code can declare its own.
 *
 * @param sameAs the name of the method that it should agree with
 */
public record Annotations(@Nullable String sameAs, List<Sample> samples) {
    /** One {@code @Example}: its arguments and its result, as they are written there. */
    public record Sample(List<String> arguments, String result) {}

    static Annotations of(MethodNode method) {
        List<AnnotationNode> all = Stream.of(method.visibleAnnotations, method.invisibleAnnotations)
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .flatMap(Annotations::withRepeated)
                .toList();
        return new Annotations(
                all.stream()
                        .filter(each -> isNamed(each, "SameAs"))
                        .flatMap(each -> texts(each, "value").stream())
                        .findFirst()
                        .orElse(null),
                all.stream()
                        .filter(each -> isNamed(each, "Example")
                                && texts(each, "returns").size() == 1)
                        .map(each -> new Sample(
                                texts(each, "args"), texts(each, "returns").get(0)))
                        .toList());
    }

    private static Stream<AnnotationNode> withRepeated(AnnotationNode annotation) {
        return Stream.concat(
                Stream.of(annotation),
                values(annotation, "value")
                        .filter(AnnotationNode.class::isInstance)
                        .map(AnnotationNode.class::cast));
    }

    private static boolean isNamed(AnnotationNode annotation, String name) {
        return annotation.desc.matches("L(.*[/$])?" + name + ";");
    }

    private static List<String> texts(AnnotationNode annotation, String element) {
        return values(annotation, element)
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .toList();
    }

    /** ASM lists each element's name and then its value. */
    private static Stream<?> values(AnnotationNode annotation, String element) {
        List<Object> pairs = Objects.requireNonNullElse(annotation.values, List.of());
        return IntStream.range(0, pairs.size() / 2)
                .filter(i -> pairs.get(2 * i).equals(element))
                .mapToObj(i -> pairs.get(2 * i + 1))
                .flatMap(value -> value instanceof List<?> many ? many.stream() : Stream.of(value));
    }
}
