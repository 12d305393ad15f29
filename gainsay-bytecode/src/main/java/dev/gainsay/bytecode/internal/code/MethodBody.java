package dev.gainsay.bytecode.internal.code;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/** One method. */
public final class MethodBody {
    private final String owner;
    private final MethodNode node;
    private final boolean jdk;
    private @Nullable Graph graph;

    MethodBody(String owner, MethodNode node, boolean jdk) {
        this.owner = owner;
        this.node = node;
        this.jdk = jdk;
    }

    public String owner() {
        return owner;
    }

    public MethodNode node() {
        return node;
    }

    public boolean isJdk() {
        return jdk;
    }

    /** Whether it has any of these access flags. */
    public boolean is(int flags) {
        return (node.access & flags) != 0;
    }

    public boolean isConstructor() {
        return node.name.equals("<init>");
    }

    public String key() {
        return owner + "." + node.name + node.desc;
    }

    /** The receiver, if it has one, then the parameters. */
    public List<Type> inputs() {
        return Stream.concat(
                        is(Opcodes.ACC_STATIC) ? Stream.empty() : Stream.of(Type.getObjectType(owner)),
                        Stream.of(Type.getArgumentTypes(node.desc)))
                .toList();
    }

    public Graph graph() {
        if (graph == null) {
            if (node.instructions.size() == 0) {
                throw new Unmodelled("calls " + this + ", which has no bytecode");
            }
            graph = new Graph(node);
        }
        return graph;
    }

    /** The name in the source of the local in a slot at the start of a block, if the class file says. */
    public String nameOf(int slot, int block) {
        int at = node.instructions.indexOf(graph().block(block).first());
        return Objects.requireNonNullElse(node.localVariables, List.<LocalVariableNode>of()).stream()
                .filter(local -> local.index == slot
                        && node.instructions.indexOf(local.start) <= at
                        && at < node.instructions.indexOf(local.end))
                .map(local -> local.name)
                .findFirst()
                .orElse("local" + slot);
    }

    @Override
    public String toString() {
        return Code.display(owner) + "#" + node.name;
    }
}
