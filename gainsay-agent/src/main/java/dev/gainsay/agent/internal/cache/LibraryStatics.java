package dev.gainsay.agent.internal.cache;

import dev.gainsay.agent.internal.cover.CoverageProbeInstaller;
import dev.gainsay.agent.internal.cover.Recorder;
import dev.gainsay.agent.internal.rewrite.Agent;
import dev.gainsay.agent.internal.rewrite.TransformerChain;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes libraries say which static fields they use, and when their initialisers end. One test can reach another through
 * a library's field, as through one of the project's.
 */
public final class LibraryStatics implements TransformerChain.Rewriter {
    /** Starts a note that names fields, as {@code owner.name} with spaces between. */
    static final String NOTE = "library ";

    /** They assert, or serve Gainsay and Mockito. Nearly every test uses them, and none leaves anything there. */
    private static final Pattern UNWATCHED = Pattern.compile(
            "(java|jdk|sun|org/(assertj|hamcrest|opentest4j|objenesis|objectweb)|com/(google/common/truth|microsoft/z3)|tools/aqua)/.*"
                    + "|.*\\$MockitoMock\\$.*");

    private static final StackWalker CALLERS = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static final LibraryStatics REWRITER = new LibraryStatics();
    private static volatile @Nullable UnchangedStatics statics;

    private LibraryStatics() {}

    static void start(UnchangedStatics watcher) {
        statics = watcher;
        TransformerChain.add(TransformerChain.Stage.LIBRARIES, REWRITER);
        // Discovery has loaded the parents of the test classes, and the types in their signatures.
        List<Class<?>> loaded = Stream.<Class<?>>of(Agent.instrumentation().getAllLoadedClasses())
                .filter(Agent.instrumentation()::isModifiableClass)
                .filter(type ->
                        isWatched(Type.getInternalName(type), type.getClassLoader(), type.getProtectionDomain()))
                .toList();
        if (!loaded.isEmpty()) {
            TransformerChain.retransform(loaded);
        }
    }

    static void stop() {
        statics = null;
        TransformerChain.remove(REWRITER);
    }

    /** What a library's method calls first. */
    public static void uses(String note) {
        Recorder.notes().note(note, "");
    }

    /** What a library's initialiser calls last. */
    public static void initialised() {
        UnchangedStatics watcher = statics;
        if (watcher != null) {
            watcher.initialised(CALLERS.getCallerClass());
        }
    }

    /** A field by the name of the class that declares it, if that is a library's and is watched. */
    static Optional<String> declared(String owner, String field, ClassLoader loader) {
        try {
            return declared(Class.forName(owner.replace('/', '.'), false, loader), field);
        } catch (ClassNotFoundException | LinkageError unknown) {
            return Optional.of(owner + "." + field);
        }
    }

    private static Optional<String> declared(Class<?> type, String field) {
        String name = Type.getInternalName(type);
        if (Stream.of(type.getDeclaredFields()).anyMatch(each -> each.getName().equals(field))) {
            return Optional.of(name + "." + field)
                    .filter(any -> isWatched(name, type.getClassLoader(), type.getProtectionDomain()));
        }
        return Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                .flatMap(parent -> declared(parent, field).stream())
                .findFirst();
    }

    private static boolean isWatched(String name, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
        return CoverageProbeInstaller.descends(loader, LibraryStatics.class.getClassLoader())
                && mayBeWatched(name)
                && domain != null
                && domain.getCodeSource() != null
                && CoverageProbeInstaller.folder(domain) == null;
    }

    static boolean mayBeWatched(String name) {
        return Effects.isLibrary(name.replace('/', '.'))
                && !UNWATCHED.matcher(name).matches();
    }

    @Override
    public byte @Nullable [] rewrite(TransformerChain.OfferedClass offered, byte[] bytes) {
        if (!isWatched(offered.name(), offered.loader(), offered.domain())) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassNode type = new ClassNode();
        reader.accept(type, 0);
        boolean changed = false;
        for (MethodNode method : type.methods) {
            changed |= hook(type.name, method);
        }
        if (!changed) {
            return null;
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** Once for a call and not for each access, which a loop over a table would feel. */
    private static boolean hook(String owner, MethodNode method) {
        boolean initialises = method.name.equals("<clinit>");
        SortedSet<String> fields = new TreeSet<>();
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof FieldInsnNode field
                    && field.getOpcode() <= Opcodes.PUTSTATIC
                    && !field.name.startsWith("$")
                    && !(initialises && field.owner.equals(owner))
                    && mayBeWatched(field.owner)) {
                fields.add(field.owner + "." + field.name);
            } else if (initialises && instruction.getOpcode() == Opcodes.RETURN) {
                method.instructions.insertBefore(instruction, call("initialised", "()V"));
            }
        }
        if (!fields.isEmpty()) {
            method.instructions.insert(call("uses", "(Ljava/lang/String;)V"));
            method.instructions.insert(new LdcInsnNode(NOTE + String.join(" ", fields)));
            method.maxStack = Math.max(method.maxStack, 1);
        }
        return initialises || !fields.isEmpty();
    }

    private static MethodInsnNode call(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(LibraryStatics.class), name, descriptor);
    }
}
