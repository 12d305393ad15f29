package dev.gainsay.report.internal.coverage;

import dev.gainsay.agent.internal.cover.CoverageStore;
import dev.gainsay.agent.internal.cover.ProbeLayout;
import dev.gainsay.agent.internal.cover.TestRecord;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.store.Rows;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The coverage of a project.
 *
 * @param tests those whose classes are still as they ran them, by name
 * @param stale how many other records there are
 * @param idle the tests that could all go at once, and no block or branch would lose its grade
 */
public record Coverage(List<TestRecord> tests, List<SourceFile> files, int stale, List<TestRecord> idle) {
    public static final Coverage NONE = new Coverage(List.of(), List.of(), 0, List.of());

    /** Reads the records that a filter admits, and every class in the folders that they ran with, other than tests. */
    public static Coverage read(
            List<DataFolder> stores, Predicate<TestRecord> filter, ProjectFiles tree, Consumer<String> warn)
            throws IOException {
        List<TestRecord> tests = new ArrayList<>();
        int stale = 0;
        for (DataFolder data : stores) {
            CoverageStore store = new CoverageStore(data, warn);
            List<TestRecord> all = store.load().stream().filter(filter).toList();
            List<TestRecord> current = all.stream().filter(store::isCurrent).toList();
            tests.addAll(current);
            stale += all.size() - current.size();
        }
        tests.sort(Comparator.comparing(TestRecord::name).thenComparing(TestRecord::id));
        Map<String, Reached> byDigest = classes(tests, warn);
        StoredMutants stored = new StoredMutants(stores, tree, warn);
        Map<String, SourceFile> files = new TreeMap<>();
        for (Reached type : byDigest.values()) {
            String source = type.layout().source().isEmpty()
                    ? type.layout().name() + ".class"
                    : type.layout().source();
            Path path = tree.find(source, type.file(), type.classPath());
            SourceFile file = files.computeIfAbsent(
                    path == null ? source : tree.name(path),
                    name -> new SourceFile(name, path, new ArrayList<>(), new ArrayList<>(), null));
            List<MutantResult> mutants = stored.of(type, path);
            type.earnGradesBy(mutants);
            file.classes().add(type);
            file.mutants().addAll(mutants);
        }
        for (int test = 0; test < tests.size(); test++) {
            for (TestRecord.Reach reach : tests.get(test).reaches()) {
                Reached type = byDigest.get(reach.digest());
                if (type != null) {
                    type.add(test, tests.get(test), reach);
                }
            }
        }
        return new Coverage(tests, List.copyOf(files.values()), stale, Redundancy.idle(tests, byDigest));
    }

    private static Map<String, Reached> classes(List<TestRecord> tests, Consumer<String> warn) throws IOException {
        // What a test ran comes before the copy that a diff or a check ran.
        List<Path> folders = tests.stream()
                .sorted(Comparator.comparing(test -> test.testClass().isEmpty()))
                .flatMap(test -> test.folders().stream())
                .distinct()
                .map(Path::of)
                .filter(Files::isDirectory)
                .toList();
        Set<String> testClasses = tests.stream()
                .map(TestRecord::testClass)
                .filter(file -> !file.isEmpty())
                .collect(Collectors.toSet());
        List<Path> subjects = folders.stream()
                .filter(folder -> testClasses.stream().noneMatch(file -> file.startsWith(folder + File.separator)))
                .toList();
        Set<String> testNests = testClasses.stream().map(Coverage::nest).collect(Collectors.toSet());
        Set<String> names = new HashSet<>();
        Map<String, Reached> byDigest = new LinkedHashMap<>();
        for (Path folder : subjects.isEmpty() ? folders : subjects) {
            try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
                for (Path file : files.sorted().toList()) {
                    String name = folder.relativize(file).toString();
                    if (Program.isClass(name) && !testNests.contains(nest(file.toString())) && names.add(name)) {
                        byte[] bytes = Files.readAllBytes(file);
                        try {
                            Reached type = new Reached(file, folders, new ProbeLayout(bytes));
                            if (!type.methods().isEmpty()) {
                                byDigest.put(Rows.digest(bytes), type);
                            }
                        } catch (IllegalArgumentException | IndexOutOfBoundsException damaged) {
                            warn.accept("Ignoring " + file + ": it is not a readable class file.");
                        }
                    }
                }
            }
        }
        return byDigest;
    }

    private static String nest(String classFile) {
        return classFile.replaceFirst("(\\$[^/\\\\]*)?\\.class$", "");
    }

    /** With these in place of the stored mutants, and with their files even where no coverage was recorded. */
    public Coverage withMutants(List<MutantResult> mutants, ProjectFiles tree) {
        Map<String, SourceFile> all = new TreeMap<>();
        files.forEach(file -> all.put(
                file.name(), new SourceFile(file.name(), file.path(), file.classes(), new ArrayList<>(), null)));
        for (MutantResult mutant : mutants) {
            all.computeIfAbsent(
                            mutant.fault().file(),
                            name -> new SourceFile(name, tree.find(name), List.of(), new ArrayList<>(), null))
                    .mutants()
                    .add(mutant);
        }
        return new Coverage(tests, List.copyOf(all.values()), stale, idle);
    }

    /** {@code changed} is given a file's name, and tells of each of its lines. */
    public Coverage withChanges(Function<String, IntPredicate> changed) {
        return new Coverage(
                tests,
                files.stream()
                        .map(file -> new SourceFile(
                                file.name(), file.path(), file.classes(), file.mutants(), changed.apply(file.name())))
                        .toList(),
                stale,
                idle);
    }

    /** How many blocks would have a better grade if all that their tests claim were so. */
    public long unearned() {
        return files.stream()
                .flatMap(file -> file.classes().stream())
                .mapToLong(Reached::unearned)
                .sum();
    }

    public Totals totals() {
        return Totals.sum(files.stream().map(SourceFile::totals));
    }

    /** The tests that did not pass. */
    public List<TestRecord> failed() {
        return tests.stream().filter(test -> !test.passed()).toList();
    }
}
