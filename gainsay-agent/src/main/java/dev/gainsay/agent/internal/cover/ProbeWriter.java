package dev.gainsay.agent.internal.cover;

import dev.gainsay.bytecode.internal.flow.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Puts the probes into one method. It adds no jump, so the frames need only learn of the new locals: the array of
 * probes, the decision just taken, and the rounds of each loop.
 */
public final class ProbeWriter {
    private static final String RECORDER = Type.getInternalName(Recorder.class);

    private final ProbeLayout.Method layout;
    private final MethodNode method;
    private final IdentityHashMap<AbstractInsnNode, AbstractInsnNode> places;
    private final int array;
    private final int decision;

    private ProbeWriter(ProbeLayout.Method layout, MethodNode method) {
        this.layout = layout;
        this.method = method;
        places = Alignment.of(layout, method);
        array = method.maxLocals;
        decision = array + 1;
    }

    /** The class with probes, which call it by the given number. A layout serves for this once. */
    public static byte[] write(ProbeLayout layout, int id) {
        return write(layout, layout.node, id);
    }

    /** The {@code target} is the layout's own class if no one has changed it. */
    static byte[] write(ProbeLayout layout, ClassNode target, int id) {
        Map<String, MethodNode> offered = new HashMap<>();
        target.methods.forEach(method -> offered.put(method.name + method.desc, method));
        for (ProbeLayout.Method method : layout.methods()) {
            MethodNode node = Objects.requireNonNull(offered.get(method.node().name + method.node().desc));
            ProbeWriter writer = new ProbeWriter(method, node);
            writer.write(id, layout.probes());
            if (node.name.equals("<clinit>")) {
                writer.bracketInitialiser(id, (target.version & 0xFFFF) >= Opcodes.V1_6);
            }
        }
        ClassWriter writer = new ClassWriter(0);
        target.accept(writer);
        return writer.toByteArray();
    }

    private void write(int id, int probes) {
        IdentityHashMap<AbstractInsnNode, LabelNode> creations = widenFrames();
        for (ProbeLayout.Segment segment : layout.segments()) {
            before(segment.code().get(0), load(), push(segment.probe()), push(1), new InsnNode(Opcodes.BASTORE));
        }
        writeBranches();
        InsnList opening =
                list(push(id), push(probes), call("enter", "(II)[Z"), new VarInsnNode(Opcodes.ASTORE, array));
        for (int local = decision; local <= decision + layout.loops().size(); local++) {
            opening.add(list(push(-1), new VarInsnNode(Opcodes.ISTORE, local)));
        }
        for (int i = 0; i < layout.loops().size(); i++) {
            writeLoop(layout.loops().get(i), decision + 1 + i);
        }
        creations.forEach((creation, label) -> method.instructions.insertBefore(creation, label));
        method.instructions.insert(opening);
        method.maxLocals += 2 + layout.loops().size();
        method.maxStack += 4;
    }

    private void writeBranches() {
        Set<Integer> deciders = new TreeSet<>();
        for (ProbeLayout.Branch branch : layout.branches()) {
            if (!branch.shared()) {
                deciders.add(branch.from());
                before(
                        block(branch.to()).first(),
                        load(),
                        push(branch.probe()),
                        new VarInsnNode(Opcodes.ILOAD, decision),
                        push(branch.from()),
                        call("arrive", "([ZIII)V"));
            }
        }
        Set<Integer> targets = new TreeSet<>();
        deciders.forEach(index -> targets.addAll(block(index).successors()));
        targets.forEach(index -> before(block(index).first(), push(-1), new VarInsnNode(Opcodes.ISTORE, decision)));
        deciders.forEach(index -> before(block(index).last(), push(index), new VarInsnNode(Opcodes.ISTORE, decision)));
    }

    private void writeLoop(ProbeLayout.Loop loop, int rounds) {
        count(block(loop.header()).first(), "begin", loop, rounds);
        count(block(loop.body()).first(), "round", loop, rounds);
        Set<Integer> onward = new TreeSet<>();
        for (int index = loop.header(); index <= loop.last(); index++) {
            onward.addAll(block(index).successors());
            onward.addAll(block(index).handlers());
            if (block(index).successors().isEmpty() && block(index).last().getOpcode() != Opcodes.ATHROW) {
                count(block(index).last(), "leave", loop, rounds);
            }
        }
        for (int index : onward) {
            if (!loop.holds(index)) {
                count(block(index).first(), "leave", loop, rounds);
            }
        }
    }

    private void count(AbstractInsnNode at, String event, ProbeLayout.Loop loop, int rounds) {
        before(
                at,
                load(),
                push(loop.probe()),
                new VarInsnNode(Opcodes.ILOAD, rounds),
                call(event, "([ZII)I"),
                new VarInsnNode(Opcodes.ISTORE, rounds));
    }

    /** A frame names an object under construction by the label of its {@code new}, so no probe may come between those. */
    private IdentityHashMap<AbstractInsnNode, LabelNode> widenFrames() {
        IdentityHashMap<AbstractInsnNode, LabelNode> creations = new IdentityHashMap<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FrameNode frame) {
                frame.stack = relabel(frame.stack, creations);
                frame.local = relabel(frame.local, creations);
                int slots = 0;
                for (Object type : frame.local) {
                    slots += Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 2 : 1;
                }
                frame.local.addAll(Collections.nCopies(array - slots, Opcodes.TOP));
                frame.local.add("[Z");
                frame.local.addAll(Collections.nCopies(1 + layout.loops().size(), Opcodes.INTEGER));
            }
        }
        return creations;
    }

    private static List<Object> relabel(List<Object> types, IdentityHashMap<AbstractInsnNode, LabelNode> creations) {
        List<Object> copy = new ArrayList<>(types);
        for (int i = 0; i < copy.size(); i++) {
            if (copy.get(i) instanceof AbstractInsnNode at) {
                while (at.getOpcode() != Opcodes.NEW) {
                    at = at.getNext();
                }
                copy.set(i, creations.computeIfAbsent(at, any -> new LabelNode()));
            }
        }
        return copy;
    }

    /** What an initialiser does belongs to its class, and not to the test that happens to come first. */
    private void bracketInitialiser(int id, boolean hasFrames) {
        for (Block block : layout.blocks()) {
            if (block.last().getOpcode() == Opcodes.RETURN) {
                before(block.last(), call("initialised", "()V"));
            }
        }
        LabelNode start = new LabelNode();
        LabelNode handler = new LabelNode();
        method.instructions.insert(list(push(id), call("initialising", "(I)V"), start));
        method.instructions.add(handler);
        if (hasFrames) {
            method.instructions.add(
                    new FrameNode(Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
        }
        method.instructions.add(list(call("initialised", "()V"), new InsnNode(Opcodes.ATHROW)));
        method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
    }

    private Block block(int index) {
        return layout.blocks().get(index);
    }

    private void before(AbstractInsnNode original, AbstractInsnNode... code) {
        method.instructions.insertBefore(places.get(original), list(code));
    }

    private AbstractInsnNode load() {
        return new VarInsnNode(Opcodes.ALOAD, array);
    }

    private static InsnList list(AbstractInsnNode... code) {
        InsnList list = new InsnList();
        for (AbstractInsnNode instruction : code) {
            list.add(instruction);
        }
        return list;
    }

    private static AbstractInsnNode call(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, RECORDER, name, descriptor, false);
    }

    private static AbstractInsnNode push(int value) {
        if (value <= 5) {
            return new InsnNode(Opcodes.ICONST_0 + value);
        }
        return value <= Short.MAX_VALUE
                ? new IntInsnNode(value <= Byte.MAX_VALUE ? Opcodes.BIPUSH : Opcodes.SIPUSH, value)
                : new LdcInsnNode(value);
    }
}
