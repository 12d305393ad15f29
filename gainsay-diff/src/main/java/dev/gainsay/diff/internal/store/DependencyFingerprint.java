package dev.gainsay.diff.internal.store;

import dev.gainsay.agent.internal.cache.ProjectClassPath;
import dev.gainsay.bytecode.internal.program.ClassFingerprint;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.bytecode.internal.program.References;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.internal.store.Rows;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/**
 * The fingerprint of all that a verdict on a class's methods can rest on, on one side.
 *
 * <p>That is more than the call graph: inputs are built by any class that extends or supplies a type, results are looked
 * into, and a proof relies on who can touch a field. Where reflection or a library could lead anywhere, it is everything.
 */
final class DependencyFingerprint {
    private static final Pattern REFLECTION = Pattern.compile(
            "java/lang/Class\\.(forName|getResource).*|java/lang/(ClassLoader|Module|reflect/\\w+|invoke/MethodHandles.*)\\..*"
                    + "|java/util/(ServiceLoader|ResourceBundle)\\..*|java/io/ObjectInputStream\\..*|java/beans/.*");

    /** One class, and its ties to others: {@code reliant} are those that it can affect without their naming it. */
    record Ties(String print, Set<String> named, Set<String> reliant, Set<String> calls) {
        static Ties of(byte[] classFile) {
            ClassFingerprint prints = new ClassFingerprint(classFile);
            ClassNode type = prints.node;
            References references = new References(type);
            Set<String> reliant = new HashSet<>(type.interfaces);
            reliant.add(String.valueOf(type.superName));
            type.fields.stream()
                    .filter(field -> (field.access & Opcodes.ACC_STATIC) != 0)
                    .forEach(field -> reliant.add(Type.getType(field.desc).getInternalName()));
            type.methods.forEach(
                    method -> reliant.add(Type.getReturnType(method.desc).getInternalName()));
            references.fields.stream()
                    .filter(field ->
                            !(field.getOpcode() == Opcodes.GETSTATIC && field.desc.equals("L" + field.owner + ";")))
                    .forEach(field -> reliant.add(field.owner));
            return new Ties(prints.whole(), references.classes, reliant, Set.copyOf(references.methods));
        }
    }

    private final Map<String, Ties> classes = new TreeMap<>();
    private final Map<String, Set<String>> edges = new HashMap<>();
    private final Set<String> unbounded = new HashSet<>();
    private final Map<String, String> prints = new HashMap<>();
    private final String rest;

    /** {@code known} has the ties that were worked out already, by the digest of the class file. */
    DependencyFingerprint(Codebase side, Map<String, Ties> known) {
        StringBuilder others = new StringBuilder();
        Map<String, Path> files = side.files().files();
        Set<Path> own =
                side.subject().stream().map(name -> files.get(name + ".class")).collect(Collectors.toSet());
        new TreeMap<>(files).forEach((name, entry) -> {
            if (own.contains(entry)) {
                byte[] bytes = Objects.requireNonNull(side.files().read(name));
                if (Program.isClass(name)) {
                    classes.put(
                            Program.className(name), known.computeIfAbsent(Rows.digest(bytes), any -> Ties.of(bytes)));
                } else {
                    others.append(name).append(Rows.digest(bytes));
                }
            }
        });
        files.values().stream()
                .distinct()
                .filter(entry -> !own.contains(entry))
                .forEach(entry -> others.append(ProjectClassPath.whole(entry)));
        rest = Rows.digest(others.toString());
        classes.forEach((name, ties) -> {
            edges.computeIfAbsent(name, any -> new HashSet<>()).addAll(ties.named);
            ties.reliant.forEach(other ->
                    edges.computeIfAbsent(other, any -> new HashSet<>()).add(name));
            for (String call : ties.calls) {
                String owner = call.substring(0, call.indexOf('.'));
                if (REFLECTION.matcher(call).matches()
                        || !(classes.containsKey(owner) || owner.startsWith("java/") || owner.startsWith("["))) {
                    unbounded.add(name);
                }
            }
        });
    }

    /** For an internal name that is not under examination, it is the fingerprint of the whole side. */
    String of(String type) {
        return prints.computeIfAbsent(type, any -> {
            Set<String> near = new TreeSet<>();
            Deque<String> open = new ArrayDeque<>(List.of(type));
            while (!open.isEmpty()) {
                String name = open.pop();
                if (classes.containsKey(name) && near.add(name)) {
                    open.addAll(edges.getOrDefault(name, Set.of()));
                }
            }
            boolean all = near.isEmpty() || !Collections.disjoint(near, unbounded);
            StringBuilder text = new StringBuilder(rest);
            classes.forEach((name, ties) -> text.append(all || near.contains(name) ? ties.print : ""));
            return Rows.digest(text.toString());
        });
    }
}
