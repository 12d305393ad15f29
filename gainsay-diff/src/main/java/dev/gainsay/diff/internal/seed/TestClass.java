package dev.gainsay.diff.internal.seed;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.References;
import dev.gainsay.diff.internal.suite.TestSuite;
import dev.gainsay.internal.store.Rows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * A top-level class among some tests, with its nested classes.
 *
 * @param name internal
 * @param digest of its class files
 * @param classes all that it mentions
 * @param calls the names of the methods that it calls
 */
record TestClass(SideTests home, String name, String digest, Set<String> classes, Set<String> calls) {
    /** By name. A class that cannot be read is left out: it could not be run either. */
    static Map<String, TestClass> allIn(SideTests tests) {
        Map<String, TestClass> all = new TreeMap<>();
        try (ClassPath files = new ClassPath(tests.classes())) {
            for (String file : files.files().keySet().stream()
                    .filter(Program::isClass)
                    .sorted()
                    .toList()) {
                String name = Program.className(file).replaceFirst("\\$.*", "");
                try {
                    all.merge(name, read(tests, name, Objects.requireNonNull(files.read(file))), TestClass::with);
                } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
                    all.remove(name);
                }
            }
        }
        return all;
    }

    private static TestClass read(SideTests tests, String name, byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        References references = new References(type);
        Set<String> calls = new HashSet<>();
        references.methods.forEach(method -> calls.add(method.substring(method.indexOf('.') + 1, method.indexOf('('))));
        return new TestClass(tests, name, Rows.digest(bytes), references.classes, calls);
    }

    private TestClass with(TestClass other) {
        Set<String> moreClasses = new HashSet<>(classes);
        moreClasses.addAll(other.classes);
        Set<String> moreCalls = new HashSet<>(calls);
        moreCalls.addAll(other.calls);
        return new TestClass(home, name, Rows.digest(digest + other.digest), moreClasses, moreCalls);
    }

    /** This together with the superclasses and helpers that it uses. */
    TestClass withHelpers(Map<String, TestClass> all) {
        List<String> used = new ArrayList<>(List.of(name));
        TestClass whole = this;
        for (int i = 0; i < used.size(); i++) {
            TestClass each = Objects.requireNonNull(all.get(used.get(i)));
            whole = i == 0 ? whole : whole.with(each);
            each.classes.stream()
                    .filter(other -> all.containsKey(other) && !used.contains(other))
                    .sorted()
                    .forEach(used::add);
        }
        return whole;
    }

    String binaryName() {
        return name.replace('/', '.');
    }

    /** Whether it runs a test on many values, each of which may be a seed. */
    boolean isParameterised() {
        return classes.stream().anyMatch(each -> each.matches("org/junit/.*/(Parameterized\\w*|TestFactory)"));
    }

    boolean mayHoldTests() {
        return TestSuite.isRun(binaryName())
                && classes.stream().anyMatch(each -> each.matches("(org/)?junit/.*|dev/gainsay/junit/.*"));
    }
}
