package dev.gainsay.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the mutants that both Gainsay and PIT made, by their class, line and kind, and compares whether each was killed. */
final class MutantPairs {
    private static final Pattern OURS = Pattern.compile(
            "(?s)\"class\" : \"(.*?)\".*?\"line\" : (\\d+),\\s*\"change\" : \"(.*?)\",\\s*\"key\".*?\"verdict\" : \"(\\w+)\"");
    private static final Pattern THEIRS = Pattern.compile(
            "(?s)<mutation detected='(\\w+)' status='(\\w+)'.*?<mutatedClass>(.*?)<.*?<mutatedMethod>(.*?)<.*?<lineNumber>(\\d+)<.*?<mutator>[\\w.]*\\.(\\w+)Mutator<.*?<index>(\\d+)<.*?<description>(.*?)<");

    /** What became of one mutant. {@code site} is equal for those of one kind on one line. */
    record Fate(String site, boolean killed, String verdict) {}

    private MutantPairs() {}

    static List<Fate> ofGainsay(Path json) throws IOException {
        return OURS.matcher(Files.readString(json))
                .results()
                .map(mutant -> new Fate(
                        mutant.group(1) + ":" + mutant.group(2) + " " + kind(mutant.group(3)),
                        mutant.group(4).equals("killed"),
                        mutant.group(4)))
                .toList();
    }

    private static String kind(String described) {
        String change = described.replaceFirst(" \\(occurrence.*", "");
        if (change.matches("(<|>)=? becomes \\1=?")) {
            return "ConditionalsBoundary";
        } else if (change.matches("(==|!=|<=?|>=?)( null)? becomes .*|.* is negated")) {
            return "NegateConditionals";
        } else if (change.matches("[-+*/%&|^<>]+ becomes .*")) {
            return "Math";
        } else if (change.matches(".*(\\+\\+|--|[-+]= \\d+) becomes .*")) {
            return "Increments";
        } else if (change.startsWith("returns ")) {
            return "returns " + change.replaceFirst("^returns (true|false|null)?.*", "$1");
        }
        return change.equals("the minus sign is removed") ? "InvertNegs" : change;
    }

    /** In Gainsay's order, which has a class's lambdas last. */
    static List<Fate> ofPit(Path xml) throws IOException {
        return THEIRS.matcher(Files.readString(xml))
                .results()
                .sorted(Comparator.comparing(
                                (MatchResult mutant) -> mutant.group(4).startsWith("lambda$"))
                        .thenComparingInt(mutant -> Integer.parseInt(mutant.group(7))))
                .map(mutant -> new Fate(
                        mutant.group(3) + ":" + mutant.group(5) + " " + kind(mutant.group(6), mutant.group(8)),
                        Boolean.parseBoolean(mutant.group(1)),
                        mutant.group(2)))
                .toList();
    }

    private static String kind(String mutator, String description) {
        return switch (mutator) {
            case "VoidMethodCall" -> "the call of " + description.replaceFirst(".*::", "") + " is removed";
            case "BooleanTrueReturnVals" -> "returns true";
            case "BooleanFalseReturnVals" -> "returns false";
            case "NullReturnVals" -> "returns null";
            case "EmptyObjectReturnVals", "PrimitiveReturns" -> "returns ";
            default -> mutator;
        };
    }

    /** A site where the two made different numbers of mutants cannot be paired, and is left out. */
    static Table agreement(List<Fate> ours, List<Fate> theirs) {
        Map<String, List<Fate>> peers = theirs.stream().collect(Collectors.groupingBy(Fate::site));
        Table table = new Table("Mutant", "Gainsay", "PIT");
        int pairs = 0;
        int alike = 0;
        for (List<Fate> site : ours.stream()
                .collect(Collectors.groupingBy(Fate::site, TreeMap::new, Collectors.toList()))
                .values()) {
            List<Fate> others = peers.getOrDefault(site.get(0).site(), List.of());
            for (int i = 0; site.size() == others.size() && i < site.size(); i++) {
                pairs++;
                if (site.get(i).killed() == others.get(i).killed()) {
                    alike++;
                } else {
                    table.row(
                            "%s | %s | %s",
                            site.get(i).site(),
                            site.get(i).verdict(),
                            others.get(i).verdict());
                }
            }
        }
        table.row(
                "Alike: %d of the %d that both made (%.1f%%) | %d made | %d made",
                alike, pairs, 100.0 * alike / pairs, ours.size(), theirs.size());
        return table;
    }
}
