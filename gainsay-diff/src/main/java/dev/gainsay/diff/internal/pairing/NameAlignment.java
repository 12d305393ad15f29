package dev.gainsay.diff.internal.pairing;

import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.worker.internal.protocol.MemberMap;
import dev.gainsay.worker.internal.protocol.MemberMap.Successor;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Makes the new side answer to the old side's names. Classes come first, so that members are paired within them. */
public final class NameAlignment {
    private NameAlignment() {}

    /** The new side with its {@link MemberMap}, or itself if nothing was renamed. Its rewritten classes go below a folder. */
    public static Codebase of(Codebase old, Codebase next, Path scratch) throws IOException {
        Codebase.read(old, next);
        ClassPairs classes = new ClassPairs(old, next);
        Codebase named = next;
        if (!classes.oldNames.isEmpty()) {
            Path folder = new OverlayWriter(next, scratch.resolve("old-class-names")).renameClasses(classes.oldNames);
            named = next.overlaid(folder, MemberMap.NONE);
        }
        MethodPairs methods = new MethodPairs(old, named);
        Map<MethodName, Successor> successors = new LinkedHashMap<>(methods.successors);
        successors
                .entrySet()
                .removeIf(pair -> pair.getValue().relation() == MemberMap.Relation.UNFIT
                        && classes.unfit.containsKey(
                                MethodName.ofClass(pair.getKey().type()))
                        && !classes.newNames().containsKey(pair.getKey().type()));
        successors.putAll(classes.unfit);
        MemberMap members = new MemberMap(classes.newNames(), successors);
        if (members.isEmpty() && methods.oldNames.isEmpty()) {
            return next;
        }
        Path folder = new OverlayWriter(named, scratch.resolve("old-member-names"))
                .renameMembers(methods.oldNames, methods.bridges);
        return named.overlaid(folder, members);
    }
}
