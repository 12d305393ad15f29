package dev.gainsay.diff.internal;

import dev.gainsay.agent.internal.simulation.Surroundings;
import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.result.Effort;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.ChangedConstant;
import dev.gainsay.worker.internal.protocol.Listing;
import java.util.List;
import java.util.Optional;

/** Compares public constants by replaying a read of each on both sides. They take no input, so there is nothing to search. */
record ConstantReads(Confirmer confirmer, long deadline) {
    private static final String SORTED = ".stream().map(String::valueOf).sorted().toList()";

    /** Empty if the read settles nothing, which leaves the changes behind the constant to the methods that use it. */
    Optional<MethodResult> compare(ChangedConstant constant) {
        if (System.nanoTime() - deadline > 0) {
            return skipped(constant, "the budget ran out before its turn: give a larger --budget");
        }
        String field =
                constant.name().type().replace('$', '.') + "." + constant.name().name();
        String code = "return " + view(field, constant.type()) + ";";
        // With a reference, each side runs the code as compiled against itself, into which javac copies a literal.
        Listing onOld = new Listing(code, code, "", false, false);
        Listing listing = new Listing(
                code, code, view(constant.name().brief(), constant.type()), false, false, onOld, Surroundings.EMPTY);
        ReplayedExample example = confirmer.confirm(listing, constant.inPackage(), false);
        if (example != null) {
            return Optional.of(result(constant, Verdict.DIFFERS, List.of(example.causedBy(constant.place()))));
        }
        return confirmer.returnsAlike(code, constant.inPackage())
                ? Optional.of(result(constant, Verdict.TESTED, List.of()))
                : skipped(constant, "its value changed, but reading it did not replay: review it by hand");
    }

    /** The order of a plain set or map is no promise, and a pattern prints without its flags. */
    private static String view(String field, String type) {
        return switch (type) {
            case "java.util.Set", "java.util.HashSet", "java.util.Collection" -> field + SORTED;
            case "java.util.Map", "java.util.HashMap" -> field + ".entrySet()" + SORTED;
            case "java.util.regex.Pattern" -> "java.util.List.of(" + field + ", " + field + ".flags())";
            default -> field;
        };
    }

    private static MethodResult result(ChangedConstant constant, Verdict verdict, List<ReplayedExample> examples) {
        return new MethodResult(
                constant.name(), verdict, new Effort(1, 0, 0), examples, null, List.of(), constant.signature(), false);
    }

    private static Optional<MethodResult> skipped(ChangedConstant constant, String reason) {
        return Optional.of(
                        MethodResult.unexamined(constant.name(), Verdict.SKIPPED, reason, constant.signature(), false))
                .filter(any -> constant.literal());
    }
}
