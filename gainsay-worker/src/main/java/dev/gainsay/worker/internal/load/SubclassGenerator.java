package dev.gainsay.worker.internal.load;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Does for an abstract class what {@link java.lang.reflect.Proxy} does for an interface. */
final class SubclassGenerator extends ClassLoader {
    private static final Type SELF = Type.getObjectType("Stub");
    private static final Type HANDLER = Type.getType(InvocationHandler.class);
    private static final Type METHODS = Type.getType(Method[].class);

    private SubclassGenerator(ClassLoader side) {
        super(side);
    }

    /**
     * The constructor of a subclass that hands the given methods to a handler. It takes the handler, an array of those
     * methods, and then the arguments of {@code parent}.
     */
    static Constructor<?> extend(Constructor<?> parent, List<Method> methods, ClassLoader side) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        Type superclass = Type.getType(parent.getDeclaringClass());
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, SELF.getInternalName(), null, superclass.getInternalName(), null);
        writer.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, "handler", HANDLER.getDescriptor(), null, null);
        writer.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, "methods", METHODS.getDescriptor(), null, null);
        writeConstructor(writer, superclass, Type.getConstructorDescriptor(parent));
        for (int i = 0; i < methods.size(); i++) {
            writeMethod(writer, methods.get(i), i);
        }
        byte[] bytes = writer.toByteArray();
        return new SubclassGenerator(side)
                .defineClass(null, bytes, 0, bytes.length)
                .getConstructors()[0];
    }

    /** The fields are set first, since the superclass's constructor may call its abstract methods. */
    private static void writeConstructor(ClassWriter writer, Type superclass, String inherited) {
        Type[] parameters = Stream.concat(Stream.of(HANDLER, METHODS), Stream.of(Type.getArgumentTypes(inherited)))
                .toArray(Type[]::new);
        GeneratorAdapter code = begin(writer, "<init>", Type.getMethodDescriptor(Type.VOID_TYPE, parameters));
        code.loadThis();
        code.loadArg(0);
        code.putField(SELF, "handler", HANDLER);
        code.loadThis();
        code.loadArg(1);
        code.putField(SELF, "methods", METHODS);
        code.loadThis();
        code.loadArgs(2, parameters.length - 2);
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, superclass.getInternalName(), "<init>", inherited, false);
        code.returnValue();
        code.endMethod();
    }

    private static void writeMethod(ClassWriter writer, Method method, int index) {
        GeneratorAdapter code = begin(writer, method.getName(), Type.getMethodDescriptor(method));
        code.loadThis();
        code.getField(SELF, "handler", HANDLER);
        code.loadThis();
        code.loadThis();
        code.getField(SELF, "methods", METHODS);
        code.push(index);
        code.arrayLoad(METHODS.getElementType());
        code.loadArgArray();
        code.invokeInterface(
                HANDLER,
                org.objectweb.asm.commons.Method.getMethod(
                        "Object invoke(Object, java.lang.reflect.Method, Object[])"));
        code.unbox(Type.getReturnType(method));
        code.returnValue();
        code.endMethod();
    }

    private static GeneratorAdapter begin(ClassWriter writer, String name, String descriptor) {
        return new GeneratorAdapter(
                writer.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null),
                Opcodes.ACC_PUBLIC,
                name,
                descriptor);
    }
}
