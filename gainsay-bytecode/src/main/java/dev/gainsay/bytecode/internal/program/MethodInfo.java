package dev.gainsay.bytecode.internal.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One method, or the part of a static initialiser that sets one field.
 *
 * @param signature name and descriptor, free of the compiler's numbering
 * @param spelling {@code owner.name(descriptor)} as the class file has it
 * @param fingerprint equal for code that differs only in debug data, layout and the compiler's names
 * @param constants the numbers and strings in its code, in order
 * @param key its owner and signature
 * @param uses those of all its blocks
 */
public record MethodInfo(
        String owner,
        String signature,
        String spelling,
        int access,
        long fingerprint,
        List<BlockInfo> blocks,
        List<Object> constants,
        String key,
        List<Use> uses) {
    MethodInfo(
            String owner,
            String signature,
            String spelling,
            int access,
            long fingerprint,
            List<BlockInfo> blocks,
            List<Object> constants) {
        this(
                owner,
                signature,
                spelling,
                access,
                fingerprint,
                blocks,
                constants,
                owner + '.' + signature,
                allUses(blocks));
    }
    /** The name of the parts of a static initialiser. */
    public static final String INITIALISER = "<clinit>";

    /**
     * One basic block.
     *
     * @param hash of what it does, whichever locals it uses and wherever it jumps
     * @param lineHashes the same for its instructions on each source line
     * @param successors the blocks that can follow it, handlers included
     * @param operations a character for each instruction, hashed as the block is; empty in an initialiser
     * @param wiring the same with the locals that each uses and the blocks that it leads to
     */
    public record BlockInfo(
            long hash,
            Map<Integer, Long> lineHashes,
            List<Integer> successors,
            List<Use> uses,
            String operations,
            String wiring) {}

    /** A record's own would go through every block, each time that the method is put into a set. */
    @Override
    public int hashCode() {
        return key.hashCode();
    }

    public String name() {
        return signature.substring(0, signature.indexOf('('));
    }

    public String descriptor() {
        return signature.substring(signature.indexOf('('));
    }

    public boolean is(int flag) {
        return (access & flag) != 0;
    }

    private static List<Use> allUses(List<BlockInfo> blocks) {
        List<Use> uses = new ArrayList<>();
        for (BlockInfo block : blocks) {
            uses.addAll(block.uses());
        }
        return uses;
    }
}
