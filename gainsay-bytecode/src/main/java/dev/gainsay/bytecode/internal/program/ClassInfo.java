package dev.gainsay.bytecode.internal.program;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One class. Its name, and those in its members, are free of the compiler's numbering.
 *
 * @param access the flags that the source gave it, even if it is nested
 * @param outer the class that it is a member of, if any
 * @param local whether it is anonymous or local, so that no other code can name it
 * @param parents its superclass, if any, then its interfaces
 * @param methods by name and descriptor; the static initialiser is here once for each field that it sets
 * @param fields the access flags of each, by name, a colon and descriptor
 * @param source its source file below a source root
 */
public record ClassInfo(
        String name,
        int access,
        @Nullable String outer,
        boolean local,
        List<String> parents,
        Map<String, MethodInfo> methods,
        Map<String, Integer> fields,
        String source,
        Initialiser initialiser,
        Declarations declarations) {
    public boolean is(int flag) {
        return (access & flag) != 0;
    }
}
