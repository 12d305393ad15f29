package dev.gainsay.bytecode.internal.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class ClassFingerprintTest {
    /** A class with one accessor for each owner of a method {@code reset}. */
    private static byte[] accessing(String... owners) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V1_5, Opcodes.ACC_PUBLIC, "Outer", null, "Base", null);
        for (int i = 0; i < owners.length; i++) {
            MethodVisitor code = writer.visitMethod(
                    Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC, "access$" + i + "00", "()V", null, null);
            code.visitMethodInsn(Opcodes.INVOKESTATIC, owners[i], "reset", "()V", false);
            code.visitInsn(Opcodes.RETURN);
            code.visitMaxs(0, 0);
        }
        return writer.toByteArray();
    }

    @Test
    void readsAClassThatHasTheSameAccessorTwice() {
        assertThat(new ClassFingerprint(accessing("Base", "Base")).whole())
                .isNotEqualTo(new ClassFingerprint(accessing("Root", "Root")).whole());
    }

    @Test
    void refusesToTakeTwoDifferentAccessorsForOne() {
        assertThatThrownBy(() -> new ClassFingerprint(accessing("Base", "Root")))
                .hasMessageContaining("two of its methods");
    }
}
