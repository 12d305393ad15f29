package dev.gainsay.bytecode.internal.program;

import dev.gainsay.bytecode.internal.flow.ControlFlow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.MethodRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** All that a class or some instructions refer to, as the class file spells it. */
public final class References extends Remapper {
    public final Set<String> classes = new HashSet<>();

    /** Each as {@code owner.name(descriptor)}. A class's own methods are among them. */
    public final List<String> methods = new ArrayList<>();

    public final List<FieldInsnNode> fields = new ArrayList<>();

    public References(ClassNode type) {
        super(Opcodes.ASM9);
        type.accept(new ClassRemapper(new ClassNode(), this));
        type.methods.forEach(method -> method.instructions.forEach(this::addField));
    }

    public References(Iterable<AbstractInsnNode> code) {
        super(Opcodes.ASM9);
        MethodVisitor reader = new MethodRemapper(new MethodNode(), this);
        for (AbstractInsnNode instruction : code) {
            // Visiting a jump would bind its label to the copy.
            if (ControlFlow.targets(instruction).isEmpty()) {
                instruction.accept(reader);
            }
            addField(instruction);
        }
    }

    private void addField(AbstractInsnNode instruction) {
        if (instruction instanceof FieldInsnNode field) {
            fields.add(field);
        }
    }

    @Override
    public String map(String name) {
        classes.add(name);
        return name;
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
        methods.add(owner + "." + name + descriptor);
        return name;
    }
}
