package dev.gainsay.internal.regex;

import java.util.List;

/** A part of a regular expression, as far as writing a match needs it. */
sealed interface Node {
    Node NOTHING = new Run(List.of());

    record Literal(String text) implements Node {}

    /** One character of a class. */
    record AnyOf(Alphabet alphabet) implements Node {}

    /** Parts that follow each other. */
    record Run(List<Node> parts) implements Node {}

    record Either(List<Node> alternatives) implements Node {}

    record Repeat(Node part, int min, int max) implements Node {}

    /** A capturing group, by its number. */
    record Group(int number, Node part) implements Node {}

    /** What a group captured, once more. */
    record Reference(int number) implements Node {}
}
