package dev.gainsay.diff.internal.store;

import dev.gainsay.diff.internal.result.Given;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.MutantResult.Fault;
import dev.gainsay.diff.internal.result.MutantVerdict;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.store.Rows;
import dev.gainsay.internal.store.Store;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Keeps what {@code mutate} found, in a file for each source file, and which tests it left out. */
public final class MutantStore {
    private static final int CELLS_BEFORE_EXAMPLE = 14;

    private static final Store.Layout<List<Kept>> MUTANTS = new Store.Layout<>(
            "mutants",
            "gainsay mutants 1",
            all -> all.stream().map(MutantStore::row).toList(),
            rows -> rows.stream().map(MutantStore::kept).toList());

    private static final Store.Layout<SortedMap<String, String>> LEFT_OUT = new Store.Layout<>(
            "left-out",
            "gainsay left-out tests 1",
            tests -> tests.entrySet().stream()
                    .map(test -> List.of(test.getKey(), test.getValue()))
                    .toList(),
            rows -> rows.stream()
                    .collect(
                            Collectors.toMap(row -> row.get(0), row -> row.get(1), (one, other) -> one, TreeMap::new)));

    public static final List<String> FOLDERS = List.of(MUTANTS.folder(), LEFT_OUT.folder());

    private final Store<List<Kept>> mutants;
    private final Store<SortedMap<String, String>> leftOut;

    /**
     * One stored result.
     *
     * @param state a digest of the code, the tests, their files and the options, while which it stands
     * @param source a digest of the lines of its source file, while which its line is right
     * @param killer the same of the test that killed it, or empty
     */
    public record Kept(MutantResult result, String state, String source, String killer) {}

    public MutantStore(DataFolder data, Consumer<String> warn) {
        mutants = new Store<>(data, MUTANTS, warn);
        leftOut = new Store<>(data, LEFT_OUT, warn);
    }

    /** The path below a source root, without an extension, of the file that a test is expected in. */
    public static String sourceOf(String test) {
        return test.replaceFirst("(?s)[#$].*", "").replace('.', '/');
    }

    public static String digest(List<String> sourceLines) {
        return Rows.digest(String.join("\n", sourceLines));
    }

    /** By key, what is known of the mutants of one source file. */
    public Map<String, Kept> read(String file) {
        Map<String, Kept> byKey = new TreeMap<>();
        mutants.find(file)
                .orElse(List.of())
                .forEach(kept -> byKey.put(kept.result.fault().key(), kept));
        return byKey;
    }

    public List<Kept> readAll() {
        return mutants.all().stream().flatMap(List::stream).toList();
    }

    /** Adds to what is stored of one source file, and drops what is of its earlier versions. */
    public void write(String file, List<Kept> fresh) throws IOException {
        Map<String, Kept> all = read(file);
        all.values().removeIf(kept -> !kept.source.equals(fresh.get(0).source));
        fresh.forEach(kept -> all.put(kept.result.fault().key(), kept));
        mutants.save(file, List.copyOf(all.values()));
    }

    public SortedMap<String, String> leftOut(String state) {
        return leftOut.find(state).orElseGet(TreeMap::new);
    }

    public void writeLeftOut(String state, SortedMap<String, String> tests) throws IOException {
        leftOut.data().trim(List.of(LEFT_OUT.folder()), 0);
        leftOut.save(state, tests);
    }

    private static List<String> row(Kept kept) {
        Fault fault = kept.result.fault();
        // Surroundings are not kept, so a verdict whose example needs some is found anew each time.
        boolean isWhole = kept.result.examples().stream()
                .allMatch(example -> example.given().equals(Given.NONE));
        List<String> row = new ArrayList<>(List.of(
                isWhole ? kept.state : "",
                kept.source,
                fault.method().type(),
                fault.method().name(),
                String.join(",", fault.method().parameters()),
                fault.file(),
                Integer.toString(fault.line()),
                fault.change(),
                fault.key(),
                Integer.toString(fault.order()),
                kept.result.verdict().name(),
                kept.result.test(),
                kept.result.reason(),
                kept.killer));
        kept.result.examples().stream().limit(isWhole ? 1 : 0).forEach(example -> {
            String inPackage = example.inPackage() == null ? "-" : example.inPackage();
            row.addAll(List.of(example.code(), example.brief(), inPackage, Boolean.toString(example.usesNull())));
            for (Ending ending : List.of(example.old(), example.next())) {
                row.addAll(List.of(ending.kind().name(), ending.detail(), ending.plain()));
            }
        });
        return row;
    }

    private static Kept kept(List<String> row) {
        List<String> parameters =
                row.get(4).isEmpty() ? List.of() : List.of(row.get(4).split(","));
        Fault fault = new Fault(
                new MethodName(row.get(2), row.get(3), parameters),
                row.get(5),
                Integer.parseInt(row.get(6)),
                row.get(7),
                row.get(8),
                Integer.parseInt(row.get(9)));
        List<String> rest = row.subList(CELLS_BEFORE_EXAMPLE, row.size());
        return new Kept(
                new MutantResult(
                        fault,
                        MutantVerdict.valueOf(row.get(10)),
                        row.get(11),
                        row.get(12),
                        rest.isEmpty() ? List.of() : List.of(example(rest))),
                row.get(0),
                row.get(1),
                row.get(13));
    }

    private static ReplayedExample example(List<String> cells) {
        return new ReplayedExample(
                cells.get(0),
                cells.get(1),
                cells.get(2).equals("-") ? null : cells.get(2),
                new Ending(Ending.Kind.valueOf(cells.get(4)), cells.get(5), cells.get(6)),
                new Ending(Ending.Kind.valueOf(cells.get(7)), cells.get(8), cells.get(9)),
                Boolean.parseBoolean(cells.get(3)),
                null);
    }
}
