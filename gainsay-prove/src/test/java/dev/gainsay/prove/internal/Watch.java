package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.flow.Block;
import dev.gainsay.bytecode.internal.flow.ControlFlow;
import dev.gainsay.internal.tape.Chance;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Follows a real run of {@code f}, block by block: it ends one that goes on too long, and checks the abstract states. */
public final class Watch {
    private static final int FUEL = 200;
    private static final int SLOTS = 64;

    /** Ends a run. With {@code forever}, the run came back to a state that it was in before. */
    static final class Stop extends Error {
        private static final long serialVersionUID = 1;

        final boolean forever;

        Stop(boolean forever) {
            super(null, null, false, false);
            this.forever = forever;
        }
    }

    private static Watch current = new Watch(Map.of());

    final Set<String> escapes = new TreeSet<>();

    private final Map<Integer, Explanation.Place> places;
    private final long[] values = new long[SLOTS];
    private final BitSet seen = new BitSet();
    private long hash;
    private long earlier;
    private int steps;
    private Stop stop;

    private Watch(Map<Integer, Explanation.Place> places) {
        this.places = places;
    }

    static Watch start(Map<Integer, Explanation.Place> places) {
        current = new Watch(places);
        return current;
    }

    /** Why the run was ended; null if it was not. */
    Stop stop() {
        return stop;
    }

    /** Makes {@code f} show its locals and its static field at the start of each block. */
    static byte[] instrument(ClassNode type) {
        MethodNode method = Compiled.method(type, "f");
        List<Block> blocks = new ControlFlow(method).blocks();
        Map<AbstractInsnNode, InsnList> probes = new LinkedHashMap<>();
        for (Block block : blocks) {
            InsnList probe = new InsnList();
            int at = method.instructions.indexOf(block.first());
            for (LocalVariableNode local : method.localVariables) {
                if (method.instructions.indexOf(local.start) <= at
                        && at < method.instructions.indexOf(local.end)
                        && !local.desc.startsWith("L")) {
                    probe.add(new VarInsnNode(Type.getType(local.desc).getOpcode(Opcodes.ILOAD), local.index));
                    call(probe, "see", local.desc.matches("[BZ]") ? "I" : local.desc, local.index);
                }
            }
            probe.add(new FieldInsnNode(Opcodes.GETSTATIC, type.name, "s", "I"));
            call(probe, "enter", "I", probes.size());
            probes.put(block.first(), probe);
        }
        probes.forEach(method.instructions::insertBefore);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static void call(InsnList probe, String name, String first, int second) {
        probe.add(new LdcInsnNode(second));
        probe.add(
                new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(Watch.class), name, "(" + first + "I)V"));
    }

    public static void see(long value, int slot) {
        current.values[slot] = value;
        current.seen.set(slot);
        current.hash = Chance.mix(current.hash + value + 1);
    }

    public static void see(int value, int slot) {
        see((long) value, slot);
    }

    public static void see(double value, int slot) {
        see(Double.doubleToLongBits(value), slot);
    }

    public static void see(int[] array, int slot) {
        for (int element : array == null ? new int[0] : array) {
            see(element, slot);
        }
    }

    public static void enter(int field, int block) {
        current.step(Chance.mix(Chance.mix(current.hash + field) + block), block);
    }

    /** Throws once only, and then again after a while, since a {@code finally} can be its own handler. */
    private void step(long state, int block) {
        Explanation.Place place = stop == null ? places.get(block) : null;
        if (place != null && !contains(place)) {
            escapes.add("block " + block + " is outside " + place.facts()
                    + (place.reachable() ? "" : ", and is said to be unreachable"));
        }
        hash = 0;
        seen.clear();
        steps++;
        if (stop == null && (state == earlier || steps > FUEL)) {
            stop = new Stop(state == earlier);
            throw stop;
        }
        earlier = Integer.bitCount(steps) == 1 ? state : earlier;
    }

    private boolean contains(Explanation.Place place) {
        return place.reachable()
                && place.intervals().entrySet().stream()
                        .allMatch(local ->
                                !seen.get(local.getKey()) || local.getValue().contains(values[local.getKey()]))
                && place.orders().stream()
                        .allMatch(order -> !seen.get(order.lower())
                                || !seen.get(order.upper())
                                || Long.compare(values[order.lower()], values[order.upper()])
                                        < (order.strict() ? 0 : 1));
    }
}
