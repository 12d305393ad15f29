package dev.gainsay.agent.internal.cover;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;

/**
 * What one test reached.
 *
 * @param id what tells it from every other
 * @param testClass the class file of the test; empty for an initialiser
 * @param setUp whether it is no test, but the work around some
 * @param folders those of the class path, and any roots of sources that are known
 */
public record TestRecord(
        String id,
        String name,
        String testClass,
        boolean setUp,
        boolean passed,
        List<String> folders,
        List<Reach> reaches,
        List<Label> labels,
        Work work) {
    /** One that is no test's. */
    public TestRecord(
            String id,
            String name,
            String testClass,
            boolean setUp,
            boolean passed,
            List<String> folders,
            List<Reach> reaches,
            List<Label> labels) {
        this(id, name, testClass, setUp, passed, folders, reaches, labels, Work.UNKNOWN);
    }

    /**
     * What a test did.
     *
     * @param tries of all its searches
     * @param millis negative if it was not timed
     * @param evidence the weakest that a search of it passed on: sampled, exhausted or proved; or empty
     */
    public record Work(long tries, long millis, String evidence) {
        static final Work UNKNOWN = new Work(0, -1, "");
    }

    /** As a report of mutants names it: without its parameters, or the number of an invocation. */
    public static String methodOf(String test) {
        return test.replaceFirst("(?s)[(\\[].*", "");
    }

    /** The best grade that it would give a block. */
    public Grade claim() {
        return reaches.stream().map(Reach::grade).reduce(Grade.INCOMPLETE, Grade::or);
    }

    /**
     * The probes of one class file that were hit at one grade.
     *
     * @param input the simplest one that was seen to hit them, or empty
     * @param size how many choices that input has
     */
    public record Reach(String file, String digest, Grade grade, BitSet probes, String input, int size) {}

    /** The share of a property's sample that had a label, and the share that it must have, or 0; both in percent. */
    public record Label(String text, double share, double required) {}

    List<List<String>> toRows() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(id, name, testClass, Boolean.toString(setUp), Boolean.toString(passed)));
        rows.add(folders);
        rows.add(List.of("work", Long.toString(work.tries), Long.toString(work.millis), work.evidence));
        for (Reach reach : reaches) {
            rows.add(List.of(
                    "reach",
                    reach.file,
                    reach.digest,
                    reach.grade.name(),
                    HexFormat.of().formatHex(reach.probes.toByteArray()),
                    reach.input,
                    Integer.toString(reach.size)));
        }
        for (Label label : labels) {
            rows.add(List.of("label", label.text, Double.toString(label.share), Double.toString(label.required)));
        }
        return rows;
    }

    static TestRecord fromRows(List<List<String>> rows) {
        List<Reach> reaches = new ArrayList<>();
        List<Label> labels = new ArrayList<>();
        Work work = Work.UNKNOWN;
        for (List<String> row : rows.subList(2, rows.size())) {
            if (row.get(0).equals("reach")) {
                BitSet probes = BitSet.valueOf(HexFormat.of().parseHex(row.get(4)));
                reaches.add(new Reach(
                        row.get(1),
                        row.get(2),
                        Grade.valueOf(row.get(3)),
                        probes,
                        row.get(5),
                        Integer.parseInt(row.get(6))));
            } else if (row.get(0).equals("work")) {
                work = new Work(Long.parseLong(row.get(1)), Long.parseLong(row.get(2)), row.get(3));
            } else {
                labels.add(new Label(row.get(1), Double.parseDouble(row.get(2)), Double.parseDouble(row.get(3))));
            }
        }
        List<String> head = rows.get(0);
        return new TestRecord(
                head.get(0),
                head.get(1),
                head.get(2),
                Boolean.parseBoolean(head.get(3)),
                Boolean.parseBoolean(head.get(4)),
                rows.get(1).stream().filter(folder -> !folder.isEmpty()).toList(),
                reaches,
                labels,
                work);
    }
}
