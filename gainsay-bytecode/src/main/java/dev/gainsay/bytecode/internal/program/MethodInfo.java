package dev.gainsay.bytecode.internal.program;

import java.util.List;
import java.util.Map;

/**
 * One method, or the part of a static initialiser that sets one field.
 *
 * @param signature name and descriptor, free of the compiler's numbering
 * @param spelling {@code owner.name(descriptor)} as the class file has it
 * @param fingerprint equal for code that differs only in debug data, layout and the compiler's names
 * @param constants the numbers and strings in its code, in order
 */
public record MethodInfo(
        String owner,
        String signature,
        String spelling,
        int access,
        long fingerprint,
        List<BlockInfo> blocks,
        List<Object> constants) {
    /** The name of the parts of a static initialiser. */
    public static final String INITIALISER = "<clinit>";

    /**
     * One basic block.
     *
     * @param hash of what it does, whichever locals it uses and wherever it jumps
     * @param lineHashes the same for its instructions on each source line
     * @param successors the blocks that can follow it, handlers included
     */
    public record BlockInfo(long hash, Map<Integer, Long> lineHashes, List<Integer> successors, List<Use> uses) {}

    public String key() {
        return owner + '.' + signature;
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

    public List<Use> uses() {
        return blocks.size() == 1
                ? blocks.get(0).uses()
                : blocks.stream().flatMap(block -> block.uses().stream()).toList();
    }
}
