package dev.gainsay.prove.internal;

import dev.gainsay.internal.tape.Tape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Draws a small program over collections, streams, optionals and collaborators, together with a refactoring of it, in
 * the notation of {@link Compiled}. Many of the refactorings are right, and the rest are the slips that people make.
 */
final class CollectionPrograms {
    private static final String START = """
            static Object f(List<String> a, List<String> b, Map<String, Integer> m, Optional<String> o, String x, int n,
                    Consumer<Object> out, Predicate<String> ask) {
            List<String> r = new %s<>(); Map<String, Integer> h = new %s<>(); StringBuilder t = new StringBuilder(%s);
            List<Object> made = new ArrayList<>(); Box box = new Box(); int k = 0; String v = "v";
            """;

    private static final String MEMBERS = """
            static int s;
            static final class Box { int n; public String toString() { return "Box" + n; } }
            record Tag(String name, int n) {}
            static final class Refusal extends RuntimeException { final int code; Refusal(int code, Throwable cause) { super("no", cause); this.code = code; }
                public String toString() { return "Refusal" + code; } }
            static int longest(List<String> all) { int most = 0; for (String each : all) { s++; most = Math.max(most, each.length()); } return most; }
            """;

    // L is a list, M a map, X a string, I an int, C a condition and S a statement. P tests the element e, F makes a
    // string of it, and A acts on it. A letter that occurs twice in a form gets the same text both times.
    private static final Map<String, List<String>> PARTS = Map.of(
            "L", List.of("a", "a", "a", "b", "r"),
            "M", List.of("m", "h", "h"),
            "X", List.of("x", "x", "\"a\"", "\"\"", "x.trim()", "(x + n)", "o.orElse(null)", "L.get(0)"),
            "I", List.of("n", "1", "0", "s", "L.size()", "M.size()", "box.n", "longest(b)"),
            "C",
                    List.of(
                            "n > 0",
                            "x == null",
                            "ask.test(x)",
                            "L.isEmpty()",
                            "M.containsKey(x)",
                            "o.isPresent()",
                            "r.contains(x)"),
            "P",
                    List.of(
                            "e != null",
                            "e.isEmpty()",
                            "\"a\".equals(e)",
                            "e.length() > n",
                            "ask.test(e)",
                            "m.containsKey(e)",
                            "Objects.equals(e, x)",
                            "b.contains(new Tag(e, n))"),
            "F",
                    List.of(
                            "e",
                            "e",
                            "e.trim()",
                            "(e + x)",
                            "String.valueOf(e)",
                            "String.format(\"%s\", e)",
                            "(e.isEmpty() ? null : e)"),
            "A",
                    List.of(
                            "out.accept(e);",
                            "b.add(e);",
                            "r.add(e);",
                            "s++;",
                            "t.append(e);",
                            "h.put(e, 1);",
                            "m.remove(e);",
                            "box.n++;",
                            "out.accept(box);",
                            "made.add(new Tag(e, s));"));

    private static final List<String> STATEMENTS = List.of(
            "L.add(X);",
            "r.add(X);",
            "M.put(X, I);",
            "h.put(X, null);",
            "h.remove(X);",
            "out.accept(X);",
            "out.accept(r);",
            "out.accept(box);",
            "out.accept(h.size());",
            "s += I;",
            "box.n = I;",
            "t.append(X);",
            "v = X;",
            "k += I;",
            "r.addAll(L);",
            "if (C) { S }",
            "if (C) return X;",
            "if (C) throw new Refusal(I, null);",
            "try { S } catch (RuntimeException pN) { k++; }",
            "try { S } finally { s++; }");

    private static final List<String> CHANGES = List.of(
            "for (String e : L) if (P) r.add(F); ## L.stream().filter(e -> P).map(e -> F).forEach(e -> r.add(e));",
            "List<String> lN = new ArrayList<>(); for (String e : L) if (P) lN.add(F); made.add(lN); ## made.add(L.stream().filter(e -> P).map(e -> F).collect(Collectors.toList()));",
            "made.add(L.stream().map(e -> F).collect(Collectors.toList())); ## made.add(L.stream().map(e -> F).toList());",
            "made.add(L.stream().filter(e -> P).map(e -> F).toList()); ## made.add(L.stream().map(e -> F).filter(e -> P).toList());",
            "Set<String> lN = new HashSet<>(); for (String e : L) lN.add(F); made.add(lN); ## made.add(L.stream().map(e -> F).collect(Collectors.toSet()));",
            "for (String e : L) { A } ## L.forEach(e -> { A });",
            "for (String e : L) { A } ## L.stream().forEach(e -> { A });",
            "for (String e : a) { A } ## for (int iN = 0; iN < a.size(); iN++) { String e = a.get(iN); A }",
            "for (String e : L) { A } ## for (String e : new ArrayList<>(L)) { A }",
            "for (String e : L) { if (P) { A } } ## for (String e : L) { if (!(P)) continue; A }",
            "for (String e : L) if (P) return 1; ## if (L.stream().anyMatch(e -> P)) return 1;",
            "for (String e : L) if (P) return 1; ## if (!L.stream().allMatch(e -> !(P))) return 1;",
            "for (String e : L) if (P) return 1; ## if (L.stream().filter(e -> P).findFirst().isPresent()) return 1;",
            "for (String e : L) if (P) return 1; ## if (L.stream().filter(e -> P).count() > 0) return 1;",
            "int cN = 0; for (String e : L) cN += F.length(); k = cN; ## k = L.stream().mapToInt(e -> F.length()).sum();",
            "String cN = X; for (String e : L) cN = cN + e; v = cN; ## String cN = X; v = L.stream().reduce(cN, (e, d) -> e + d);",
            "for (int iN = 0; iN < L.size(); iN++) { if (iN > 0) t.append(\",\"); t.append(L.get(iN)); } ## t.append(String.join(\",\", L));",
            "v = String.join(x, L); ## v = L.stream().collect(Collectors.joining(x));",
            "v = X + \"-\" + n; ## v = new StringBuilder().append(X).append('-').append(n).toString();",
            "v = x + \"a\"; ## v = x.concat(\"a\");",
            "Map<String, Integer> lN = new HashMap<>(); for (String e : L) lN.put(F, n); made.add(lN); ## made.add(L.stream().collect(Collectors.toMap(e -> F, e -> n)));",
            "M.put(x, M.getOrDefault(x, 0) + 1); ## M.merge(x, 1, Integer::sum);",
            "for (String e : a) h.put(e, h.containsKey(e) ? h.get(e) + 1 : 1); ## for (String e : a) h.merge(e, 1, Integer::sum);",
            "if (M.get(x) == null) M.put(x, n); ## M.computeIfAbsent(x, e -> n);",
            "if (!M.containsKey(x)) M.put(x, n); ## M.putIfAbsent(x, n);",
            "made.add(M.containsKey(x) ? M.get(x) : null); ## made.add(M.get(x));",
            "if (M.containsKey(x)) return 2; ## if (M.get(x) != null) return 2;",
            "h.put(\"a\", 1); h.put(x, 2); v = h.keySet().toString(); ## h.put(\"a\", 1); h.merge(x, 2, (e, d) -> d); v = h.keySet().toString();",
            "for (Map.Entry<String, Integer> e : M.entrySet()) t.append(e.getKey()); ## M.forEach((e, d) -> t.append(e));",
            "made.add(m.keySet().iterator().next()); ## made.add(m.values().iterator().next());",
            "v = o.isPresent() ? o.get() : X; ## v = o.orElse(X);",
            "v = o.isPresent() ? o.get() : X; ## v = o.orElseGet(() -> X);",
            "if (o.isPresent()) { String e = o.get(); A } ## o.ifPresent(e -> { A });",
            "{ String e = x; v = e == null ? \"-\" : F; } ## v = Optional.ofNullable(x).map(e -> F).orElse(\"-\");",
            "r.removeIf(e -> P); ## r.removeIf(e -> !!(P) || false);",
            "r.addAll(a); r.sort(Comparator.comparingInt(String::length)); ## r.addAll(a); r.sort((e, d) -> Integer.compare(e.length(), d.length()));",
            "r.addAll(a); r.sort(Comparator.reverseOrder()); ## r.addAll(a); Collections.sort(r);",
            "r.addAll(L); ## for (String e : L) r.add(e);",
            "made.add(new ArrayList<>(L)); ## made.add(L);",
            "made.add(List.of(x)); ## made.add(Arrays.asList(x));",
            "out.accept(new Tag(x, n)); out.accept(new Tag(x, n)); ## Tag cN = new Tag(x, n); out.accept(cN); out.accept(new Tag(cN.name(), cN.n()));",
            "out.accept(box); box.n++; ## box.n++; out.accept(box);",
            "out.accept(x); k += I; ## k += I; out.accept(x);",
            "s++; out.accept(x); ## out.accept(x); s++;",
            "b.add(x); k += I; ## k += I; b.add(x);",
            "if (C && n > 0) k++; ## if (n > 0 && C) k++;",
            "if (C) { k++; } else { k--; } ## k += C ? 1 : -1;",
            "k += longest(L) * 2; ## k += longest(L) << 1;",
            "k += longest(L) + longest(L); ## k += longest(L) * 2;",
            "if (C) throw new Refusal(n + n, null); ## if (C) throw new Refusal(2 * n, null);",
            "if (C) throw new Refusal(n, null); ## if (C) throw new Refusal(Math.abs(n), null);",
            "try { S } catch (RuntimeException pN) { throw new Refusal(1, pN); } ## try { S } catch (RuntimeException pN) { throw new Refusal(1, null); }");

    private static final List<String> CLAIMS = List.of(
            "r.size() <= a.size()",
            "r.size() >= 0",
            "h.size() <= 1",
            "k >= 0",
            "box.n == 0",
            "v != null",
            "!r.contains(null)",
            "made.isEmpty()");

    private final Tape tape;
    private int names;

    private CollectionPrograms(Tape tape) {
        this.tape = tape;
    }

    /** The members of a class, of which {@code f} is the one to ask about. */
    static String draw(Tape tape) {
        return new CollectionPrograms(tape).program();
    }

    private String program() {
        String start = START.formatted(
                pick(List.of("ArrayList", "ArrayList", "LinkedList")),
                pick(List.of("HashMap", "LinkedHashMap", "TreeMap")),
                pick(List.of("", "\"<\"")));
        String before = statements(tape.pick(3));
        String change = "{{ " + fill(pick(CHANGES), 1) + " }}\n";
        String after = statements(tape.pick(2));
        String claim = tape.pick(4) == 0 ? "assert " + pick(CLAIMS) + ";\n" : "";
        return start + before + change + after + claim
                + "return new Object[] {r, h, t.toString(), made, box, k, v}; }\n" + MEMBERS;
    }

    private String statements(int count) {
        return Stream.generate(() -> fill(pick(STATEMENTS), 1) + "\n")
                .limit(count)
                .collect(Collectors.joining());
    }

    private String pick(List<String> choices) {
        return choices.get(tape.pick(choices.size()));
    }

    private String fill(String form, int depth) {
        Map<String, String> parts = new HashMap<>();
        return Pattern.compile("\\b[LMXICPFAS]\\b|(?<=\\b[cilp])N")
                .matcher(form)
                .replaceAll(letter ->
                        Matcher.quoteReplacement(parts.computeIfAbsent(letter.group(), name -> switch (name) {
                            case "N" -> Integer.toString(names++);
                            case "S" -> fill(pick(depth > 0 ? STATEMENTS : STATEMENTS.subList(0, 15)), depth - 1);
                            default -> fill(pick(PARTS.get(name)), 0);
                        })));
    }
}
