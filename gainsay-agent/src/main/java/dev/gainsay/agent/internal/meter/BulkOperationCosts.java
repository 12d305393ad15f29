package dev.gainsay.agent.internal.meter;

import static org.objectweb.asm.Opcodes.*;

import dev.gainsay.agent.internal.rewrite.BootHooks;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;

/**
 * What a method of the JDK's costs that works on many elements, and whose code cannot count them.
 *
 * @param first the place of an argument, as each kind says
 */
record BulkOperationCosts(Kind kind, int first, int second) {
    enum Kind {
        /** The first argument. */
        LENGTH,
        /** The two arguments multiplied. */
        PRODUCT,
        /** The length of the array that it returns, which is new. */
        COPY,
        /** It returns a new array, and takes no steps. */
        BLANK,
        /** What its two arrays have in common at their start. */
        COMPARISON,
        /** From the first argument up to the result, or the second argument if there is none. Either may be missing. */
        SCAN
    }

    /** Writes the loading of one of the call's arguments. */
    interface Arguments {
        void push(int index);
    }

    private static final int MISSING = -1;

    /** Whether a method that the JIT compiler may replace is left to count for itself, as it seldom is replaced. */
    static boolean isCountedInside(String owner) {
        return owner.startsWith("java/lang/StringBu")
                || owner.startsWith("java/util/stream/")
                || owner.equals("java/util/DualPivotQuicksort");
    }

    static boolean isKnown(String owner, String name, String descriptor) {
        return of(owner, name, descriptor) != null;
    }

    static @Nullable BulkOperationCosts of(String owner, String name, String descriptor) {
        if (owner.charAt(0) == '[') {
            return name.equals("clone") ? of(Kind.COPY, 0) : null;
        } else if (owner.charAt(0) != 'j') {
            return null;
        }
        String type = owner.equals("java/lang/StringUTF16") ? "java/lang/StringLatin1" : owner;
        return switch (type + "." + name) {
            case "java/lang/System.arraycopy" -> of(Kind.LENGTH, 4);
            case "java/util/Arrays.copyOf", "java/util/Arrays.copyOfRange", "java/lang/StringLatin1.toBytes" ->
                descriptor.contains("Class")
                                || (name.equals("toBytes") && descriptor.startsWith("([CII)") && !owner.equals(type))
                        ? of(Kind.COPY, 0)
                        : null;
            case "java/lang/reflect/Array.newInstance", "jdk/internal/misc/Unsafe.allocateUninitializedArray" ->
                of(Kind.BLANK, 0);
            case "java/lang/StringLatin1.equals",
                    "java/lang/StringLatin1.compareTo",
                    "java/lang/StringLatin1.compareToUTF16",
                    "java/lang/StringLatin1.compareToLatin1",
                    "java/util/Arrays.equals" -> descriptor.startsWith("([B[B)") ? of(Kind.COMPARISON, 0) : null;
            case "java/lang/StringLatin1.inflate", "java/lang/StringLatin1.compress" ->
                descriptor.indexOf(')') == "([BI[BII".length() && descriptor.charAt(4) == '['
                        ? of(Kind.LENGTH, 4)
                        : null;
            case "java/lang/StringLatin1.indexOf", "java/lang/StringLatin1.indexOfLatin1" ->
                descriptor.equals("([BI[BII)I")
                        ? new BulkOperationCosts(Kind.SCAN, 4, 1)
                        : descriptor.equals("([B[B)I") ? new BulkOperationCosts(Kind.SCAN, MISSING, MISSING) : null;
            case "java/lang/StringLatin1.indexOfChar" -> new BulkOperationCosts(Kind.SCAN, 2, 3);
            case "java/lang/StringCoding.hasNegatives",
                    "java/lang/StringCoding.countPositives",
                    "jdk/internal/util/ArraysSupport.vectorizedHashCode" -> of(Kind.LENGTH, 2);
            case "jdk/internal/util/ArraysSupport.vectorizedMismatch" -> new BulkOperationCosts(Kind.SCAN, MISSING, 4);
            case "java/math/BigInteger.multiplyToLen" -> new BulkOperationCosts(Kind.PRODUCT, 1, 3);
            case "java/math/BigInteger.squareToLen" -> new BulkOperationCosts(Kind.PRODUCT, 1, 1);
            case "java/math/BigInteger.mulAdd" -> of(Kind.LENGTH, 3);
            default -> null;
        };
    }

    private static BulkOperationCosts of(Kind kind, int argument) {
        return new BulkOperationCosts(kind, argument, MISSING);
    }

    /** Writes the charge, after the call. */
    void charge(MethodVisitor code, Arguments arguments) {
        switch (kind) {
            case LENGTH, PRODUCT -> {
                arguments.push(first);
                if (kind == Kind.PRODUCT) {
                    arguments.push(second);
                    code.visitInsn(IMUL);
                }
                BootHooks.call(code, "steps", "(I)V");
            }
            case COPY, BLANK -> {
                code.visitInsn(DUP);
                BootHooks.call(code, kind == Kind.COPY ? "copied" : "made", "(Ljava/lang/Object;)V");
            }
            case COMPARISON -> {
                arguments.push(0);
                arguments.push(1);
                BootHooks.call(code, "compared", "([B[B)V");
            }
            case SCAN -> {
                code.visitInsn(DUP);
                if (first == MISSING) {
                    code.visitInsn(ICONST_0);
                } else {
                    arguments.push(first);
                }
                arguments.push(Math.max(0, second));
                if (second == MISSING) {
                    code.visitInsn(ARRAYLENGTH);
                }
                BootHooks.call(code, "scanned", "(III)V");
            }
        }
    }
}
