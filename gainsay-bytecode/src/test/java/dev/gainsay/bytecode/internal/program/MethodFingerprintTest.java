package dev.gainsay.bytecode.internal.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Which edits leave a method, or the part of an initialiser that sets a field, the same in two versions. */
class MethodFingerprintTest {
    private static final String SET = "<clinit>f()V";

    /** The members of a class, in which {@code «old¦new»} marks each edit. It is about {@code f}. */
    private record Edit(String title, boolean alike, String members) {}

    private static final List<Edit> EDITS = List.of(
            new Edit(
                    "lines and the names of locals",
                    true,
                    "int f() { «int a = 1; return a;¦\n int b = 1;\n return b;» }"),
            new Edit("the slots of locals", true, "int f() { «¦int unused;» int a = 1; return a; }"),
            new Edit(
                    "a lambda before it",
                    true,
                    "«¦Runnable g() { return () -> {}; }» Runnable f() { return () -> {}; }"),
            new Edit(
                    "an anonymous class before it",
                    true,
                    "«¦Object g() { return new Object() {}; }» Object f() { return new Object() {}; }"),
            new Edit(
                    "the place of a constant in the pool",
                    true,
                    "«¦String g() { return \"g\"; }» String f() { return \"f\"; }"),
            new Edit(
                    "a field that moved up",
                    true,
                    "static class A { «¦int n;» } static class B extends A { «int n;¦» } int f() { return new B().n; }"),
            new Edit("a constant", false, "int f() { return «100_000¦100_001»; }"),
            new Edit("a constant's type", false, "Object f() { return «100_000¦100_000L»; }"),
            new Edit("which local is read", false, "int f() { int a = 1; int b = 2; return «a¦b»; }"),
            new Edit(
                    "where a jump leads",
                    false,
                    "int n; void f() { while (n < 9) { if (n++ == 1) «break¦continue»; n++; } }"),
            new Edit("what is caught", false, "void f() { try { f(); } catch («Error¦Exception» e) {} }"),
            new Edit("how much is tried", false, "void f() { «f(); try {¦try { f();» f(); } catch (Error e) {} }"),
            new Edit(
                    "a switch's key",
                    false,
                    "int n; int f() { switch (n) { case «1¦2»: return 1; default: return 0; } }"),
            new Edit("a lock", false, "«¦synchronized» void f() {}"),
            new Edit(
                    "which of two fields is meant",
                    false,
                    "static class A { int n; } static class B extends A { «int n;¦» } int f() { return new B().n; }"),
            new Edit("nothing in an initialiser", true, "static int g = 1; static int f = g; «¦void h() {}»"),
            new Edit(
                    "an initialiser's order",
                    false,
                    "static int g = 1; static int f; static { «f = g; g = 2;¦g = 2; f = g;» }"),
            new Edit(
                    "an initialiser's jump",
                    false,
                    "static int g = 1; static int f; static { if (g > 1) { g = 2; «f = 1; }¦} f = 1;» }"),
            new Edit(
                    "an initialiser's handler",
                    false,
                    "static int f; static { try { f = Integer.parseInt(\"\"); } catch («Error¦Exception» e) {} }"));

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> onlyWhatCanChangeBehaviourCounts() throws IOException {
        Program old = compile("$1");
        Program next = compile("$2");
        ProgramPair pair = new ProgramPair(old, next);
        return IntStream.range(0, EDITS.size())
                .mapToObj(i -> DynamicTest.dynamicTest(
                        EDITS.get(i).title(),
                        () -> assertThat(pair.isAlike(subject(old, i), subject(next, i)))
                                .isEqualTo(EDITS.get(i).alike())));
    }

    private static MethodInfo subject(Program side, int edit) {
        Map<String, MethodInfo> methods = side.find("C" + edit).methods();
        return methods.values().stream()
                .filter(method ->
                        method.name().equals("f") || method.signature().equals(SET))
                .findFirst()
                .orElseThrow();
    }

    private Program compile(String half) throws IOException {
        Path classes = Files.createTempDirectory(folder, "side");
        List<String> names = new ArrayList<>();
        StringBuilder source = new StringBuilder();
        for (Edit edit : EDITS) {
            source.append(
                    "class C%d { %s }\n".formatted(names.size(), edit.members().replaceAll("«([^¦]*)¦([^»]*)»", half)));
            names.add("C" + names.size());
        }
        Path file = Files.writeString(classes.resolve("Edits.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-g", "-proc:none", file.toString()))
                .isZero();
        Program program = new Program(
                new ClassPath(List.of(classes)), new Nests(), Runtime.version().feature());
        program.include(names);
        return program;
    }
}
