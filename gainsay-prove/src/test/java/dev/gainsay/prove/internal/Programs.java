package dev.gainsay.prove.internal;

import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Draws a small program together with a mutant of it, in the notation of {@link Compiled}. Half of the changes are true
 * identities, and most of the rest are wrong for only a few values.
 */
final class Programs {
    /** These parameters take 1,024 values in all. */
    static final String NARROW = "static int f(byte a, boolean p, boolean q)";

    private static final String WIDE = "static int f(int x, int y, long z, double d, int[] xs, int[] ys)";
    private static final List<String> NUMBERS = List.of(
            "0",
            "1",
            "2",
            "3",
            "(-1)",
            "4",
            "7",
            "10",
            "31",
            "32",
            "100",
            "255",
            "Integer.MAX_VALUE",
            "Integer.MIN_VALUE");

    // In these, A and B are two integer expressions, C and D two conditions, V a variable, and S and T statements.
    private static final List<String> VALUES = List.of(
            "(A + B)",
            "(A - B)",
            "(A + 1)",
            "(A * 3)",
            "(A / 2)",
            "(A % 5)",
            "(7 / A)",
            "(A & B)",
            "(A | B)",
            "(A ^ B)",
            "(A >> 1)",
            "(A >>> B)",
            "(A << 3)",
            "(-A)",
            "((byte) A)",
            "((char) A)",
            "((short) A)",
            "(C ? A : B)",
            "Math.abs(A)",
            "Math.max(A, B)",
            "xs[A]",
            "xs[A & 1]",
            "ys[0]",
            "xs.length",
            "((int) (z + A))",
            "((int) (z >> 32))",
            "((int) d)",
            "g(A, B)",
            "r(A & 7, B)",
            "r(A % 40, B)",
            "TABLE[A & 3]");
    private static final List<String> CHANGED_VALUES = List.of(
            "A + B ## B + A",
            "A * 2 ## A << 1",
            "A - B ## A + ~B + 1",
            "A / 2 ## A >> 1",
            "A % 4 ## A & 3",
            "A >> 1 ## A >>> 1",
            "Math.max(A, B) ## (A < B ? B : A)",
            "(byte) A ## A & 255",
            "(A + B) / 2 ## (A + B) >>> 1",
            "A ## A + 1",
            "Math.abs(A) % 3 ## Math.abs(A % 3)",
            "A * 4 / 4 ## A",
            "(int) ((long) A * 5) ## A * 5",
            "A ## B",
            "A << 33 ## A << 1",
            "(C ? A : B) ## (!C ? B : A)",
            "(short) A ## (char) A",
            "A / 3 ## (A - A % 3) / 3",
            "(int) (float) A ## A");
    private static final List<String> CONDITIONS = List.of(
            "(A < B)",
            "(A <= B)",
            "(A == B)",
            "(A != B)",
            "(A >= 0)",
            "(A > 3)",
            "(C && D)",
            "(C || D)",
            "(!C)",
            "(d < 1.5)",
            "(z > A)",
            "(xs == ys)",
            "(xs != null)",
            "(A < xs.length)");
    private static final List<String> CHANGED_CONDITIONS = List.of(
            "A < B ## B > A",
            "A < B ## A <= B",
            "A < B ## A - B < 0",
            "A <= B ## A < B + 1",
            "C && D ## !(!C || !D)",
            "C && D ## D && C",
            "A < 7 ## A < 7.0",
            "A >= B ## (double) A >= B",
            "A == B ## (float) A == B",
            "d < 1.5 ## !(d >= 1.5)",
            "d == 0 ## d + 0.0 == 0",
            "A % 2 == 1 ## (A & 1) == 1",
            "1 / d > 0 ## d >= 0");
    private static final List<String> STATEMENTS = List.of(
            "V = A;",
            "V += A;",
            "V++;",
            "z += A;",
            "d = -d;",
            "s += A;",
            "xs[A] = B;",
            "ys[0] = A;",
            "if (C) { S }",
            "if (C) { S } else { T }",
            "if (C) return A;",
            "if (C) throw new IllegalStateException();",
            "assert C;",
            "try { S } catch (ArithmeticException | IndexOutOfBoundsException eN) { T }",
            "try { S } finally { V++; }",
            "switch (A) { case 1: S case 2: T break; default: V--; }");
    private static final List<String> LOOPS = List.of(
            "for (int iN = 0; iN < x; iN++) { S }",
            "for (int iN = 0; iN < xs.length; iN++) { V += xs[iN]; S }",
            "for (int iN = 0; iN < 4; iN++) { S if (C) break; }",
            "for (int iN = y; iN > 0; iN -= 2) { if (C) continue; S }",
            "while (V > 0) { V /= 2; S }",
            "while (V < y) { V++; S }",
            "do { S V >>>= 4; } while (V != 0);",
            "while (V != 3) { S }");
    private static final List<String> CHANGED_STATEMENTS = List.of(
            "V++; ## V += 1;",
            "if (C) { V = A; } ## V = C ? A : V;",
            "xs[0] = 1; ys[0] = 2; ## ys[0] = 2; xs[0] = 1;",
            "V = A; ## ",
            "s++; V = A; ## V = A; s++;",
            "for (int iN = 0; iN < x; iN++) { y += 2; } ## for (int iN = 1; iN <= x; iN++) { y += 2; }",
            "for (int iN = 0; iN < x; iN++) { y += A; } ## for (int iN = x; iN > 0; iN--) { y += A; }",
            "for (int iN = 0; iN < x; iN++) { y += iN; } ## for (int iN = 0; iN < x; iN++) { y += iN < 9 ? iN : 9; }",
            "while (V > 0) { V -= 2; } ## if (V > 0) { V = -(V & 1); }",
            "for (int iN = 0; iN < x; iN++) { y += iN; } ## for (int iN = 1; iN < x; iN++) { y += iN; }",
            "for (int iN = 0; iN < x; iN++) { y += A; } ## for (int iN = 1; iN < x; iN++) { y += A; }",
            "while (V == 5) { s = 0; } ## ",
            "while (x < y) { x++; } ## if (x < y) { while (x != y) { x++; } }");
    /** Further base cases for the recursive helper, where A is what it passes on as y. */
    private static final List<String> SHORTCUTS =
            List.of("", "", "x == 1 ? A + 1 :", "x == 1 ? y + 1 :", "x == 20 ? y + 20 :", "x > 1 ? r(x - 2, A) + 2 :");

    private static final List<String> CLAIMS = List.of(
            "V >= 0",
            "V <= 255",
            "x <= y",
            "V < 14",
            "V != 20",
            "V + 1 > V",
            "Math.abs(V) >= 0",
            "(V & 1) == 0",
            "V % 5 < 5",
            "V >> 1 <= V",
            "V / 2 <= V",
            "V > -200");

    private final Tape tape;
    private final List<String> variables = new ArrayList<>(List.of("x", "y"));
    private int changes;
    private int loops;
    private int names;
    private boolean changing;
    private boolean helping;

    private Programs(Tape tape) {
        this.tape = tape;
    }

    /** The members of a class, of which {@code f} is the one to ask about. */
    static String draw(Tape tape) {
        return new Programs(tape).program();
    }

    private String program() {
        String start = tape.pick(2) == 0
                ? NARROW
                        + " { int x = a, y = p ? 0 : 6; long z = a; double d = q ? a : 0.0 / a; int[] xs = {x, 1, y}, ys = q ? xs : new int[2];"
                : WIDE + " {";
        String body = start + "\nint w = 0;\n";
        variables.add("w");
        StringBuilder statements = new StringBuilder();
        for (int count = 1 + tape.pick(3); count > 0; count--) {
            statements.append(statement(2)).append('\n');
        }
        String end = fill("assert " + pick(CLAIMS) + ";", 0) + " return "
                + (changes == 0 ? change(CHANGED_VALUES, 1) : value(1)) + "; }\n";
        helping = true;
        variables.remove("w");
        return body + statements + end + "static int s;\nprivate static final int[] TABLE = {3, -1, 0, " + pick(NUMBERS)
                + "};\n"
                + "static int g(int x, int y) { return " + value(1) + "; }\n"
                + recursion();
    }

    private String recursion() {
        String shortcut = pick(SHORTCUTS);
        changing = !shortcut.isEmpty();
        return fill("static int r(int x, int y) { return x <= 0 ? y : {{ ## " + shortcut + " }} r(x - 1, A) + 1; }", 2);
    }

    private String pick(List<String> choices) {
        return choices.get(tape.pick(choices.size()));
    }

    private boolean changesHere() {
        return !changing && changes < 2 && tape.pick(9) == 8;
    }

    private String change(List<String> forms, int depth) {
        changes++;
        changing = true;
        String text = "{{" + fill(form(forms), depth) + " }}";
        changing = false;
        return forms.equals(CHANGED_STATEMENTS) ? text : "(" + text + ")";
    }

    /** The helpers have only two ints to work with. */
    private String form(List<String> forms) {
        return pick(
                helping
                        ? forms.stream()
                                .filter(form -> !form.matches(".*\\b(xs|ys|z|d|g|r)\\b.*"))
                                .toList()
                        : forms);
    }

    private String value(int depth) {
        if (changesHere()) {
            return change(CHANGED_VALUES, depth);
        } else if (depth > 0 && tape.pick(3) > 0) {
            return fill(form(VALUES), depth);
        }
        return tape.pick(4) < 3 ? pick(variables) : pick(NUMBERS);
    }

    private String condition(int depth) {
        return changesHere() && depth >= 0
                ? change(CHANGED_CONDITIONS, depth)
                : fill(form(depth > 0 ? CONDITIONS : CONDITIONS.subList(0, 6)), depth);
    }

    private String statement(int depth) {
        if (changesHere()) {
            return change(CHANGED_STATEMENTS, 1);
        } else if (depth > 0 && loops < 2 && tape.pick(3) == 2) {
            loops++;
            return fill(pick(LOOPS), depth);
        }
        return fill(depth > 0 ? pick(STATEMENTS) : pick(STATEMENTS.subList(0, 8)), depth);
    }

    /** A letter that occurs twice in a form gets the same text both times. */
    private String fill(String form, int depth) {
        Map<String, String> parts = new HashMap<>();
        int below = Math.min(depth, form.contains(";") ? 2 : 1) - 1;
        return Pattern.compile("\\b[ABCDSTV]\\b|(?<=\\b[ie])N")
                .matcher(form)
                .replaceAll(letter ->
                        Matcher.quoteReplacement(parts.computeIfAbsent(letter.group(), name -> switch (name) {
                            case "A", "B" -> value(below);
                            case "C", "D" -> condition(below);
                            case "S", "T" -> statement(depth - 1);
                            case "V" -> pick(variables);
                            default -> Integer.toString(names++);
                        })));
    }
}
