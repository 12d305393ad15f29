package dev.gainsay.diff.internal.store;

import dev.gainsay.diff.internal.schedule.MethodSummary;
import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.store.Store;
import dev.gainsay.prove.internal.ProofResult;
import dev.gainsay.prove.internal.ProofResult.Open;
import dev.gainsay.prove.internal.ProofResult.Proved;
import dev.gainsay.prove.internal.run.Assumption;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored verdicts, one file for each method under each set of options. */
final class VerdictStore {
    static final String FOLDER = "verdicts";
    private static final String HEADING = "gainsay verdict 1";

    /**
     * A verdict of {@code tested} or {@code proved}, and what it cost.
     *
     * @param print the fingerprint of all that it rests on
     * @param tests the identity of those that its search had seeds from, or empty
     * @param methods how many shared the budget
     * @param memo whose marks are counted within the method's own changes
     */
    record Entry(String print, String tests, long seed, long budgetMillis, int methods, MethodSummary memo) {}

    private VerdictStore() {}

    static Store<Entry> in(DataFolder data, Consumer<String> warn) {
        return new Store<>(
                data, new Store.Layout<>(FOLDER, HEADING, VerdictStore::toRows, VerdictStore::fromRows), warn);
    }

    private static List<List<String>> toRows(Entry entry) {
        MethodSummary memo = entry.memo;
        List<String> proof = List.of("none");
        if (memo.proof() instanceof Proved proved) {
            proof = Stream.concat(
                            Stream.of(proved.ends() ? "ends" : "proved"),
                            proved.assumptions().stream().map(Enum::name))
                    .toList();
        } else if (memo.proof() instanceof Open open) {
            proof = List.of("open", open.reason());
        }
        List<String> head = Stream.of(
                        entry.print,
                        entry.seed,
                        entry.budgetMillis,
                        entry.methods,
                        memo.inputs(),
                        hex(memo.reached()),
                        hex(memo.marks()),
                        entry.tests)
                .map(String::valueOf)
                .toList();
        return List.of(head, proof, memo.notes());
    }

    private static Entry fromRows(List<List<String>> rows) {
        List<String> head = rows.get(0);
        List<String> notes =
                rows.get(2).stream().filter(note -> !note.isEmpty()).toList();
        return new Entry(
                head.get(0),
                head.size() > 7 ? head.get(7) : "",
                Long.parseLong(head.get(1)),
                Long.parseLong(head.get(2)),
                Integer.parseInt(head.get(3)),
                new MethodSummary(
                        Long.parseLong(head.get(4)),
                        bits(head.get(5)),
                        bits(head.get(6)),
                        notes,
                        proof(rows.get(1)),
                        List.of(),
                        true));
    }

    private static @Nullable ProofResult proof(List<String> row) {
        return switch (row.get(0)) {
            case "none" -> null;
            case "open" -> new Open(row.get(1), List.of());
            default ->
                new Proved(
                        row.stream()
                                .skip(1)
                                .map(Assumption::valueOf)
                                .collect(Collectors.toCollection(LinkedHashSet::new)),
                        row.get(0).equals("ends"));
        };
    }

    private static String hex(BitSet bits) {
        return HexFormat.of().formatHex(bits.toByteArray());
    }

    private static BitSet bits(String hex) {
        return BitSet.valueOf(HexFormat.of().parseHex(hex));
    }
}
