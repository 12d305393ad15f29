package dev.gainsay.agent.internal.rewrite;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/**
 * Keeps HotSpot from corrupting a loaded record that is transformed again. It misreads the type annotations of the
 * components, and leaves the class half rewritten: fields go missing, or the JVM crashes. So they are left out of the new
 * version, and reflection still has those of the old.
 */
final class AnnotatedRecords implements ClassFileTransformer {
    @Override
    @SuppressWarnings("NullAway") // Null leaves the class as it is.
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (redefined == null || !redefined.isRecord()) {
            return null;
        }
        ClassReader reader = new ClassReader(bytes);
        ClassNode type = new ClassNode();
        reader.accept(type, 0);
        if (type.recordComponents == null) {
            return null;
        }
        type.recordComponents.forEach(component -> component.visibleTypeAnnotations = null);
        ClassWriter writer = new ClassWriter(reader, 0);
        type.accept(writer);
        return writer.toByteArray();
    }
}
