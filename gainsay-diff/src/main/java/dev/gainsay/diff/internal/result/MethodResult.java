package dev.gainsay.diff.internal.result;

import dev.gainsay.worker.internal.protocol.MemberMap;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one method.
 *
 * @param examples the most interesting first
 * @param reason why the verdict is no stronger, and what the user can do
 * @param notes differences that are no findings
 * @param signature the method and both versions' fingerprints, which is the line that accepts its change
 * @param accepted whether the user has accepted that line
 * @param now what it is on the new side, if it was renamed, moved or given another signature
 */
public record MethodResult(
        MethodName method,
        Verdict verdict,
        Effort effort,
        List<ReplayedExample> examples,
        @Nullable String reason,
        List<String> notes,
        String signature,
        boolean accepted,
        Proof proof,
        @Nullable MethodName now) {
    public static final String NOT_REPLAYED = "a difference was seen that did not replay from fresh state";

    /** The note of a method whose example did not compile, or ended the JVM that replayed it. */
    public static final String UNRUNNABLE = "a difference was seen whose example could not be run";

    /** For a method that has kept its name. */
    public MethodResult(
            MethodName method,
            Verdict verdict,
            Effort effort,
            List<ReplayedExample> examples,
            @Nullable String reason,
            List<String> notes,
            String signature,
            boolean accepted,
            Proof proof) {
        this(method, verdict, effort, examples, reason, notes, signature, accepted, proof, null);
    }

    /** For a method that has no proof, and owes none. */
    public MethodResult(
            MethodName method,
            Verdict verdict,
            Effort effort,
            List<ReplayedExample> examples,
            @Nullable String reason,
            List<String> notes,
            String signature,
            boolean accepted) {
        this(method, verdict, effort, examples, reason, notes, signature, accepted, Proof.NONE);
    }

    public static MethodResult accepted(MethodName method, Verdict verdict, String signature) {
        return unexamined(method, verdict, "its change has been accepted", signature, true);
    }

    /** Leaves one result of a method that is both declared and examined: its finding if it has one, with the rest as a note. */
    public static void joinDeclared(List<MethodResult> results) {
        Map<String, MethodResult> byLine = new LinkedHashMap<>();
        results.forEach(result -> byLine.merge(
                result.signature(),
                result,
                (one, other) -> one.verdict == Verdict.DECLARED ? other.with(one) : one.with(other)));
        results.clear();
        results.addAll(byLine.values());
    }

    private MethodResult with(MethodResult declared) {
        if (verdict != Verdict.DIFFERS && verdict != Verdict.SLOWER) {
            return new MethodResult(
                    method, declared.verdict, effort, examples, declared.reason, notes, signature, accepted);
        }
        List<String> all = Stream.concat(notes.stream(), Stream.ofNullable(declared.reason))
                .toList();
        return new MethodResult(method, verdict, effort, examples, reason, all, signature, accepted, proof);
    }

    public MethodResult withNotes(List<String> others) {
        return new MethodResult(method, verdict, effort, examples, reason, others, signature, accepted, proof);
    }

    /** For a method that no input was tried on. */
    public static MethodResult unexamined(
            MethodName method, Verdict verdict, @Nullable String reason, String signature, boolean accepted) {
        return new MethodResult(method, verdict, Effort.NONE, List.of(), reason, List.of(), signature, accepted);
    }

    /**
     * The same with what it has become. What was only added goes by its real name, and a proof says that it looked past names.
     */
    public MethodResult following(MemberMap members) {
        MethodName then = members.now(method);
        if (then.equals(method)) {
            return this;
        } else if (verdict == Verdict.ADDED) {
            return unexamined(then, verdict, reason, signature, accepted);
        }
        List<String> assumptions = Stream.concat(
                        proof.assumptions().stream(), Stream.of("nothing depends on the names that changed"))
                .toList();
        Proof past = verdict == Verdict.PROVED ? new Proof(assumptions, proof.owed()) : proof;
        return new MethodResult(method, verdict, effort, examples, reason, notes, signature, accepted, past, then);
    }
}
