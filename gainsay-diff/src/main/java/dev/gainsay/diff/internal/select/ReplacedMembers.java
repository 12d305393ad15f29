package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.Declarations.Declaration;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.worker.internal.protocol.MemberMap.Relation;
import dev.gainsay.worker.internal.protocol.MemberMap.Successor;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;

/** Lists a member that another replaced once, under its old name, and says where the two could not be compared. */
record ReplacedMembers(Codebase old, Codebase next, Filter filter) {
    /** {@code reached} has the indices of the changes that the methods to be examined can reach. */
    void amend(List<MethodResult> settled, BitSet reached, List<Change> changes) {
        Set<MethodName> successors = next.members().methods().values().stream()
                .filter(successor -> successor.relation() != Relation.RENAMED)
                .map(Successor::name)
                .collect(Collectors.toSet());
        settled.removeIf(result -> result.verdict() == Verdict.ADDED && successors.contains(result.method()));
        next.members().classes().keySet().forEach(type -> listIfBare(type, settled));
        Set<String> run = reached.stream().mapToObj(i -> changes.get(i).key()).collect(Collectors.toSet());
        next.members().methods().forEach((name, successor) -> {
            boolean uncompared = successor.relation() == Relation.UNFIT || successor.relation() == Relation.ANSWERED;
            if (uncompared && filter.admits(name.type(), name.name())) {
                MethodResult result =
                        name.kind() == MethodName.Kind.CLASS ? ofClass(name, successor) : of(name, successor, run);
                if (result.verdict() != Verdict.REMOVED) {
                    settled.removeIf(other -> other.method().equals(name));
                    settled.add(result);
                }
            }
        });
    }

    /** A class with public methods is listed by those. */
    private void listIfBare(String binaryName, List<MethodResult> settled) {
        MethodName name = MethodName.ofClass(binaryName);
        String internal = binaryName.replace('.', '/');
        if (old.subject().contains(internal)
                && old.isVisible(internal, true)
                && filter.admits(binaryName, name.name())
                && type(old, name).methods().values().stream().noneMatch(method -> method.is(Opcodes.ACC_PUBLIC))) {
            String line = AcceptedLine.of(name, fingerprint(type(old, name)), null);
            settled.add(MethodResult.unexamined(name, Verdict.REMOVED, null, line, false));
        }
    }

    private MethodResult ofClass(MethodName name, Successor successor) {
        String line =
                AcceptedLine.of(name, fingerprint(type(old, name)), fingerprint(type(next.built(), successor.name())));
        String reason = "it seems to have become " + successor.name().type() + ", and " + successor.obstacle()
                + ": review that by hand";
        return MethodResult.unexamined(name, Verdict.SKIPPED, reason, line, false);
    }

    private static long fingerprint(ClassInfo type) {
        return type.methods().values().stream()
                .mapToLong(MethodInfo::fingerprint)
                .sum();
    }

    /** It is only removed if it has no code, or if its successor is compared through a caller that both sides have. */
    private MethodResult of(MethodName name, Successor successor, Set<String> run) {
        MethodInfo was = method(old, name);
        MethodInfo is = method(next, successor.name());
        if (was.is(Opcodes.ACC_ABSTRACT)) {
            Set<String> before = annotations(old, was);
            Set<String> after = annotations(next, is);
            String reason = before + " became " + after + ": review that by hand, then run gainsay accept";
            String line = AcceptedLine.of(name, Change.Resource.hash(before), Change.Resource.hash(after));
            return MethodResult.unexamined(
                    name, before.equals(after) ? Verdict.REMOVED : Verdict.DECLARED, reason, line, false);
        }
        String reason = "it seems to have become " + next.members().now(name).brief() + ", but " + successor.obstacle()
                + ": compare them by hand";
        Verdict verdict = run.contains(is.key()) && run.contains(was.key()) ? Verdict.REMOVED : Verdict.SKIPPED;
        return MethodResult.unexamined(
                name, verdict, reason, AcceptedLine.of(name, was.fingerprint(), is.fingerprint()), false);
    }

    private static Set<String> annotations(Codebase side, MethodInfo method) {
        Declaration declared = Objects.requireNonNull(side.program().find(method.owner()))
                .declarations()
                .members()
                .get(method.signature());
        return declared == null ? Set.of() : declared.annotations();
    }

    private static ClassInfo type(Codebase side, MethodName name) {
        return Objects.requireNonNull(side.program().find(name.type().replace('.', '/')));
    }

    private static MethodInfo method(Codebase side, MethodName name) {
        return type(side, name).methods().values().stream()
                .filter(method -> !method.is(Opcodes.ACC_BRIDGE)
                        && EntryPoints.name(method.owner(), method.signature()).equals(name))
                .findFirst()
                .orElseThrow();
    }
}
