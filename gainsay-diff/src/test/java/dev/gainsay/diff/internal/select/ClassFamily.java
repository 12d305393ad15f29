package dev.gainsay.diff.internal.select;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Draws a class with an initialiser, a hierarchy, fields and thrown objects, in two versions that differ in a declaration or
 * two. Its public methods take one {@code int}. Some are also rewritten harmlessly, so that a proof is asked for.
 */
final class ClassFamily {
    private static final int SLOTS = 12;

    private final Random random;
    private final List<Integer> edited;
    private int slot;

    private ClassFamily(long seed) {
        random = new Random(seed);
        edited = IntStream.range(0, 1 + random.nextInt(2))
                .mapToObj(any -> random.nextInt(SLOTS))
                .toList();
    }

    /** In the notation of {@code EditedClasses}. */
    static String draw(String name, long seed) {
        return new ClassFamily(new Random(seed).nextLong()).source().replace("SELF", name);
    }

    private String source() {
        return """
                public final class SELF {
                    private static final List<Integer> LOG = new ArrayList<>();
                    static int mode; static int late = 4;
                    %s
                    static { if (Boolean.getBoolean("absent")) { mode = 1; %s }
                    static { try { mode += Integer.parseInt("x"); } catch (%s e) { mode += 2; } }
                    private final int size = seed * 10;
                    private SELF() {}
                    private static int log(int n) { LOG.add(n); return n; }
                    interface Plain { default int rank() { return 1; } }
                    interface Fancy { default int rank() { return 2; } }
                    static class Base { int count; static int rate = 5; int seen() { return count; } int kind() { return 1; } }
                    static class Middle extends Base implements %s { %s %s }
                    static final class Leaf extends Middle %s { %s void bump() { count++; }
                        Object copy() throws Exception { return clone(); } }
                    static final class Key { %s public boolean equals(Object other) { return other instanceof Key; } }
                    static final class Refusal extends %s { final int code = %s; }
                    enum Level { %s }
                    public static int unit(int n) { return %s; }
                    public static int logged(int n) { return %s; }
                    public static int mode(int n) { return %s; }
                    public static int counted(int n) { Leaf leaf = new Leaf(); leaf.bump(); return %s; }
                    public static int rate(int n) { return %s; }
                    public static int kind(int n) { Base base = new Leaf(); return %s; }
                    public static int rank(int n) { return %s; }
                    public static int copied(int n) throws Exception { new Leaf().copy(); return %s; }
                    public static int keys(int n) { Set<Key> all = new HashSet<>(); all.add(new Key()); all.add(new Key()); return %s; }
                    public static int refuse(int n) { if (n == 1) { throw new Refusal(); } return %s; }
                    public static int caught(int n) { try { return refuse(n); } catch (IllegalStateException e) { return %s; } }
                    public static int level(int n) { return %s; }
                }""".formatted(
                        order(),
                        choice("late = 0; }", "} late = 0;"),
                        choice("NumberFormatException", "RuntimeException", "IllegalStateException"),
                        choice("Plain", "Fancy"),
                        choice("", "static int rate = 6;", "static int rate;"),
                        choice("", "int kind() { return 2; }"),
                        choice("", "implements Cloneable"),
                        choice("", "int count;"),
                        choice("", "public int hashCode() { return 1; }"),
                        choice("IllegalStateException", "IllegalArgumentException", "RuntimeException"),
                        choice("404", "500"),
                        choice("LOW, HIGH", "HIGH, LOW", "LOW, TOP"),
                        plus("UNIT.size"),
                        plus("LOG.get(0)"),
                        plus("mode * late"),
                        plus("leaf.seen()"),
                        plus("Leaf.rate"),
                        plus("base.kind()"),
                        plus("new Leaf().rank()"),
                        plus("1"),
                        plus("all.size()"),
                        plus("2"),
                        plus("3"),
                        plus("Level.valueOf(\"HIGH\").ordinal()"));
    }

    private String order() {
        List<String> fields = new ArrayList<>(List.of(
                "static int seed = 3;",
                "static final SELF UNIT = new SELF();",
                "static final int FIRST = log(1);",
                "static final int SECOND = log(2);"));
        return choice(IntStream.range(0, 3)
                .mapToObj(any -> {
                    Collections.shuffle(fields, random);
                    return String.join(" ", fields);
                })
                .toArray(String[]::new));
    }

    private String choice(String... options) {
        int first = random.nextInt(options.length);
        int second = (first + 1 + random.nextInt(options.length - 1)) % options.length;
        return edited.contains(slot++) ? "«" + options[first] + "¦" + options[second] + "»" : options[first];
    }

    private String plus(String term) {
        return random.nextInt(3) == 0 ? "«n + %1$s¦%1$s + n»".formatted(term) : "n + " + term;
    }
}
