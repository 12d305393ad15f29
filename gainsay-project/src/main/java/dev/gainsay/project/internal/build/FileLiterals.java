package dev.gainsay.project.internal.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** The parts of a file that can hold a stamp: the lines of a resource, or the strings and large numbers of a class. */
final class FileLiterals {
    /** As a count of seconds, this was in 2001. */
    private static final long SMALLEST_TIME = 1_000_000_000;

    private FileLiterals() {}

    static List<Object> in(String file, byte[] content) {
        List<Object> literals = new ArrayList<>();
        replace(file, content, literal -> {
            literals.add(literal);
            return literal;
        });
        return literals;
    }

    static byte[] replace(String file, byte[] content, UnaryOperator<Object> replacement) {
        if (!file.endsWith(".class")) {
            return Stream.of(new String(content, ISO_8859_1).split("\n", -1))
                    .map(line -> replacement.apply(line).toString())
                    .collect(Collectors.joining("\n"))
                    .getBytes(ISO_8859_1);
        }
        try {
            var writer = new ClassWriter(0);
            new ClassReader(content).accept(new Replacer(writer, replacement), 0);
            return writer.toByteArray();
        } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
            // Whoever loads the class says what is wrong with it.
            return content;
        }
    }

    private static final class Replacer extends ClassVisitor {
        private final UnaryOperator<Object> replacement;

        Replacer(ClassVisitor next, UnaryOperator<Object> replacement) {
            super(Opcodes.ASM9, next);
            this.replacement = replacement;
        }

        private Object replaced(Object constant) {
            boolean isWhole = constant instanceof Long || constant instanceof Integer;
            return constant instanceof String
                            || (isWhole && Math.abs(((Number) constant).doubleValue()) >= SMALLEST_TIME)
                    ? replacement.apply(constant)
                    : constant;
        }

        @Override
        public FieldVisitor visitField(
                int access, String name, String type, @Nullable String signature, @Nullable Object value) {
            return super.visitField(access, name, type, signature, value == null ? null : replaced(value));
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
            return new MethodVisitor(api, super.visitMethod(access, name, type, signature, thrown)) {
                @Override
                public void visitLdcInsn(Object value) {
                    super.visitLdcInsn(replaced(value));
                }

                @Override
                public void visitInvokeDynamicInsn(
                        String called, String descriptor, Handle linker, Object... arguments) {
                    super.visitInvokeDynamicInsn(
                            called,
                            descriptor,
                            linker,
                            Stream.of(arguments).map(Replacer.this::replaced).toArray());
                }
            };
        }
    }
}
