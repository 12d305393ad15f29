package dev.gainsay.agent.internal.cache;

import dev.gainsay.agent.internal.cover.CoverageProbeInstaller;
import dev.gainsay.agent.internal.cover.Footprint;
import dev.gainsay.agent.internal.cover.ProbeLayout;
import dev.gainsay.agent.internal.cover.ProbedClass;
import dev.gainsay.agent.internal.cover.Recorder;
import dev.gainsay.agent.internal.cover.RecordingScope;
import dev.gainsay.bytecode.internal.program.ClassFingerprint;
import dev.gainsay.bytecode.internal.program.References;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;

/** Works out all that one test depends on, from what it and the initialisers behind it did. */
final class TestDependencies {
    /** What the instructions of one segment use. */
    record Uses(Set<String> classes, List<FieldInsnNode> statics, List<String> shared, String doubt) {}

    /** What is worked out once for all tests. */
    record Context(
            ProjectClassPath folders,
            CoverageProbeInstaller installer,
            CurrentFacts state,
            Map<Long, Uses> uses,
            UnchangedStatics statics,
            Map<String, Optional<String>> libraryFields) {}

    final Map<String, String> facts = new HashMap<>();

    /** The names of the state that it shares with whoever else touches that. */
    final Set<String> shared = new HashSet<>();

    String doubt = "";

    private final Context context;
    private final Set<String> classes = new HashSet<>();
    private final Set<String> built = new HashSet<>();
    private final Set<String> used = new TreeSet<>();
    private final Deque<String> unread = new ArrayDeque<>();

    TestDependencies(Context context) {
        this.context = context;
    }

    void doubt(String why) {
        doubt = doubt.isEmpty() ? why : doubt;
    }

    void add(RecordingScope scope, String initialising) {
        add(scope.own().copy(), initialising);
        add(scope.possible().copy(), initialising);
    }

    /** An initialiser's own fields are not shared while it sets them up. */
    void add(Footprint trail, String initialising) {
        doubt(trail.doubt());
        trail.facts().forEach((fact, state) -> {
            if (fact.startsWith("class ")) {
                facts.put(fact, context.state.of(fact));
                reach(fact.substring("class ".length()));
            } else if (fact.startsWith(LibraryStatics.NOTE)) {
                Stream.of(fact.substring(LibraryStatics.NOTE.length()).split(" "))
                        .forEach(this::touchInLibrary);
            } else {
                facts.putIfAbsent(fact, state);
            }
        });
        trail.probes().forEach((id, hit) -> add(ProbedClass.of(id), hit, initialising));
    }

    private void add(ProbedClass type, BitSet hit, String initialising) {
        String name = type.layout().name();
        ClassFingerprint prints = context.folders.prints(name);
        if (prints == null || !prints.digest.equals(type.digest())) {
            doubt("the " + name.replace('/', '.') + " that it ran is not the one on the class path");
            return;
        }
        reach(name);
        requireSeenInitialiser(name);
        for (ProbeLayout.Method method : type.layout().methods()) {
            int first = hit.nextSetBit(method.first());
            if (first < 0 || first >= method.end()) {
                continue;
            }
            String key = prints.key(method.node());
            facts.put("method " + name + "." + key, prints.body(key));
            if (method.node().name.equals("<init>")) {
                built.add(name);
            } else if (((method.node().access & Opcodes.ACC_STATIC) | (prints.node.access & Opcodes.ACC_INTERFACE))
                    == 0) {
                used.add(name);
            }
            method.node().tryCatchBlocks.forEach(range -> reach(String.valueOf(range.type)));
            for (ProbeLayout.Segment segment : method.segments()) {
                if (hit.get(segment.probe())) {
                    Uses uses = context.uses.computeIfAbsent(
                            (long) type.id() << 32 | segment.probe(), any -> read(segment));
                    uses.classes.forEach(this::reach);
                    uses.statics.forEach(field -> touch(field.owner, field.name, initialising));
                    shared.addAll(uses.shared);
                    doubt(uses.doubt);
                }
            }
        }
    }

    private Uses read(ProbeLayout.Segment segment) {
        References references = new References(segment.code());
        Set<String> named = references.classes;
        List<String> calls = references.methods;
        List<FieldInsnNode> statics = references.fields.stream()
                .filter(field -> field.getOpcode() <= Opcodes.PUTSTATIC)
                .toList();
        named.removeIf(name -> context.folders.prints(name) == null);
        String doubt = calls.stream()
                .map(JdkCallEffects::doubt)
                .filter(why -> !why.isEmpty())
                .findFirst()
                .orElse("");
        if (statics.stream().anyMatch(field -> field.owner.equals("java/lang/System") && field.name.equals("in"))) {
            doubt = "it used standard input";
        }
        return new Uses(
                named, statics, calls.stream().filter(JdkCallEffects::shares).toList(), doubt);
    }

    private void touch(String type, String field, String initialising) {
        ClassFingerprint owner = declaring(type, field);
        if (owner == null) {
            touchInLibrary(type + "." + field);
        } else if (!owner.node.name.equals(initialising)) {
            requireSeenInitialiser(owner.node.name);
            touch(owner.node.name + "." + field);
        }
    }

    private void touchInLibrary(String field) {
        String owner = field.substring(0, field.indexOf('.'));
        if (LibraryStatics.mayBeWatched(owner)) {
            context.libraryFields
                    .computeIfAbsent(
                            field,
                            any -> LibraryStatics.declared(
                                    owner, field.substring(owner.length() + 1), context.folders.loader))
                    .ifPresent(this::touch);
        }
    }

    private void touch(String field) {
        if (context.statics.isPristine(field)) {
            facts.put("static " + field, "");
        } else {
            shared.add(field);
        }
    }

    private @Nullable ClassFingerprint declaring(@Nullable String type, String field) {
        ClassFingerprint prints = type == null ? null : context.folders.prints(type);
        if (prints == null || prints.node.fields.stream().anyMatch(each -> each.name.equals(field))) {
            return prints;
        }
        return Stream.concat(prints.node.interfaces.stream(), Stream.of(prints.node.superName))
                .flatMap(parent -> Stream.ofNullable(declaring(parent, field)))
                .findFirst()
                .orElse(null);
    }

    private @Nullable RecordingScope initialiser(String name) {
        ProbedClass type = context.installer.probed(name);
        return type == null ? null : Recorder.initialisers().get(type.id());
    }

    private void requireSeenInitialiser(String name) {
        ClassFingerprint prints = context.folders.prints(name);
        if (prints != null
                && context.installer.cameEarly(name)
                && initialiser(name) == null
                && !prints.body("<clinit>()V").equals(CurrentFacts.ABSENT)) {
            doubt(name.replace('/', '.') + " was initialised before Gainsay could watch");
        }
    }

    /** JUnit itself reads a test class's static fields, if they have annotations or an annotation names them. */
    void reachTestClass(String name) {
        reach(name);
        ClassFingerprint prints = context.folders.prints(name);
        if (prints != null) {
            boolean named = prints.named.contains("org/junit/jupiter/params/provider/FieldSource");
            for (FieldNode field : prints.node.fields) {
                if ((field.access & Opcodes.ACC_STATIC) != 0 && (named || field.visibleAnnotations != null)) {
                    touch(name, field.name, "");
                }
            }
            reachTestClass(prints.node.superName);
        }
    }

    void reach(String name) {
        if (classes.add(name)) {
            unread.add(name);
        }
    }

    /** A test may be handed the constants of an enum or a class, and never read the fields that hold them. */
    private void touchConstants(ClassFingerprint type) {
        int constant = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;
        for (FieldNode field : type.node.fields) {
            if ((field.access & (constant | Opcodes.ACC_PRIVATE)) == constant
                    && field.desc.equals("L" + type.node.name + ";")) {
                touch(type.node.name, field.name, "");
            }
        }
    }

    /** Adds each class that was reached: its declarations, the classes that those name, and its initialiser. */
    void close() {
        while (!unread.isEmpty()) {
            String name = unread.pop();
            ClassFingerprint prints = context.folders.prints(name);
            if (prints != null) {
                facts.put("class " + name, prints.shape);
                prints.named.forEach(this::reach);
                // The JDK looks for a package's annotations only once.
                String info = name.substring(0, name.lastIndexOf('/') + 1) + "package-info";
                facts.put("class " + info, context.state.of("class " + info));
                reach(info);
                if (prints.node.methods.stream().anyMatch(method -> (method.access & Opcodes.ACC_NATIVE) != 0)) {
                    doubt("it may have used native code");
                }
                RecordingScope initialiser = initialiser(name);
                if (initialiser != null) {
                    add(initialiser, name);
                    touchConstants(prints);
                }
            }
        }
        // An object that it did not make came from a container, or from some other test.
        used.stream().filter(name -> !built.contains(name)).forEach(name -> shared.add("objects of " + name));
    }
}
