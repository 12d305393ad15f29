package dev.gainsay.bytecode.internal.code;

import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Resolves what one class names, and refuses what the JVM would. That happens when a class runs against another version
 * of a library than it was compiled with.
 */
public record Linkage(Code code, String user) implements Opcodes {
    public MethodBody method(MethodInsnNode call) {
        MethodBody named = code.method(call.owner, call.name, call.desc);
        require(
                named.is(ACC_STATIC) == (call.getOpcode() == INVOKESTATIC)
                        && call.itf == code.is(call.owner, ACC_INTERFACE)
                        && (!named.isConstructor() || named.owner().equals(call.owner))
                        && sees(call.owner)
                        && sees(named.owner(), named.node().access),
                named.toString());
        return named;
    }

    public Code.Field field(FieldInsnNode access) {
        Code.Field field = code.field(access);
        boolean writes = access.getOpcode() == PUTSTATIC || access.getOpcode() == PUTFIELD;
        require(
                field.is(ACC_STATIC) == (access.getOpcode() <= PUTSTATIC)
                        && !(writes && field.is(ACC_FINAL) && !field.owner().equals(user))
                        && sees(access.owner)
                        && sees(field.owner(), field.node().access),
                Code.display(access.owner) + "#" + access.name);
        return field;
    }

    public void type(String name, boolean instantiated) {
        require(sees(name) && !(instantiated && code.is(name, ACC_ABSTRACT)), Code.display(name));
    }

    private boolean sees(String name) {
        Type type = Type.getObjectType(name);
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        return element.getSort() != Type.OBJECT
                || sees(element.getInternalName(), code.get(element.getInternalName()).access);
    }

    private boolean sees(String declarer, int access) {
        if ((access & ACC_PRIVATE) != 0) {
            return host(declarer).equals(host(user));
        }
        return (access & ACC_PUBLIC) != 0
                || Code.folder(declarer).equals(Code.folder(user))
                || ((access & ACC_PROTECTED) != 0 && code.isSubtype(user, declarer));
    }

    private String host(String name) {
        return Objects.requireNonNullElse(code.get(name).nestHostClass, name);
    }

    private static void require(boolean links, String what) {
        if (!links) {
            throw new Unmodelled("fails to link with " + what);
        }
    }

    /** The call that a lambda or a method reference makes. */
    public static MethodInsnNode callOf(Handle target) {
        int opcode = switch (target.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKEVIRTUAL, H_INVOKEINTERFACE -> INVOKEVIRTUAL;
            default -> INVOKESPECIAL;
        };
        return new MethodInsnNode(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    }
}
