package dev.gainsay.agent.internal.cache;

import dev.gainsay.agent.internal.cover.CoverageProbeInstaller;
import dev.gainsay.agent.internal.rewrite.TransformerChain;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes libraries say when they read a clock. The JDK cannot: its own clocks are native methods, which take no hook. */
public final class LibraryClocks implements TransformerChain.Rewriter {
    private static final List<String> SIGNS = List.of("currentTimeMillis", "nanoTime", "Calendar", "astModified");

    /** What a library calls. */
    public static void tick() {
        JdkReports.report(Effects.CLOCK, "");
    }

    @Override
    public byte @Nullable [] rewrite(TransformerChain.OfferedClass offered, byte[] bytes) {
        if (!CoverageProbeInstaller.descends(offered.loader(), LibraryClocks.class.getClassLoader())
                || !Effects.isLibrary(offered.name().replace('/', '.'))
                || !mentionsClock(bytes)
                || CoverageProbeInstaller.folder(offered.domain()) != null) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassNode type = new ClassNode();
        reader.accept(type, 0);
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof MethodInsnNode call
                        && JdkCallEffects.doubt(call.owner + "." + call.name + call.desc)
                                .equals(Effects.CLOCK)) {
                    method.instructions.insertBefore(
                            call,
                            new MethodInsnNode(
                                    Opcodes.INVOKESTATIC, Type.getInternalName(LibraryClocks.class), "tick", "()V"));
                }
            }
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static boolean mentionsClock(byte[] classFile) {
        String text = new String(classFile, StandardCharsets.ISO_8859_1);
        for (String sign : SIGNS) {
            if (text.contains(sign)) {
                return true;
            }
        }
        return false;
    }
}
