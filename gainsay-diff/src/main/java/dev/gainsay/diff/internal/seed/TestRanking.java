package dev.gainsay.diff.internal.seed;

import dev.gainsay.worker.internal.protocol.RecordingSetup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Orders test classes by how likely they are to reach a change, as far as their code tells. */
final class TestRanking {
    private final Set<String> changedClasses;
    private final Set<String> wantedClasses;
    private final Set<String> wantedNames;

    /**
     * A test class with its helpers.
     *
     * @param score zero if it mentions nothing that is examined, so that only a framework could take it there
     */
    record RankedTest(TestClass test, int score, boolean isEdited) {}

    TestRanking(RecordingSetup setup) {
        changedClasses = setup.changed().stream().map(TestRanking::ownerOf).collect(Collectors.toSet());
        wantedClasses = setup.wanted().stream().map(TestRanking::ownerOf).collect(Collectors.toSet());
        wantedNames = setup.wanted().stream()
                .map(method -> method.substring(method.indexOf('.') + 1, method.indexOf('(')))
                .filter(name -> !name.equals("<init>"))
                .collect(Collectors.toSet());
    }

    private static String ownerOf(String method) {
        return method.substring(0, method.indexOf('.'));
    }

    /**
     * The classes to run, module by module, since each needs a JVM of its own. Of the old side, only those count that the
     * new side does not have as they are.
     */
    List<List<RankedTest>> order(List<SideTests> modules) {
        List<List<TestClass>> all = new ArrayList<>();
        Set<String> onOld = new HashSet<>();
        Set<String> onNew = new HashSet<>();
        for (SideTests module : modules) {
            var classes = TestClass.allIn(module);
            List<TestClass> tests = classes.values().stream()
                    .map(test -> test.withHelpers(classes))
                    .filter(TestClass::mayHoldTests)
                    .toList();
            tests.forEach(test -> (module.onOld() ? onOld : onNew).add(test.digest()));
            all.add(tests);
        }
        return all.stream()
                .map(tests -> tests.stream()
                        .filter(test -> !test.home().onOld() || !onNew.contains(test.digest()))
                        .map(test -> rank(test, !test.home().onOld() && !onOld.contains(test.digest())))
                        .sorted(Comparator.comparingInt(ranked -> -ranked.score()))
                        .toList())
                .filter(tests -> !tests.isEmpty() && tests.get(0).score() > 0)
                .sorted(Comparator.comparing((List<RankedTest> tests) ->
                                tests.get(0).test().home().onOld())
                        .thenComparingInt(tests -> -tests.get(0).score()))
                .toList();
    }

    private RankedTest rank(TestClass test, boolean isEdited) {
        boolean namesChange = !Collections.disjoint(test.classes(), changedClasses);
        boolean namesEntry = !Collections.disjoint(test.classes(), wantedClasses);
        boolean callsEntry = !Collections.disjoint(test.calls(), wantedNames);
        boolean isNamedAfterChange = changedClasses.stream()
                .anyMatch(changed ->
                        simpleName(test.name()).startsWith(simpleName(changed).replaceFirst("\\$.*", "")));
        int score = (isNamedAfterChange ? 4 : 0)
                + (namesChange ? 2 : 0)
                + (namesEntry ? 1 : 0)
                + (callsEntry ? 1 : 0)
                + (callsEntry && test.isParameterised() ? 3 : 0);
        return new RankedTest(test, score > 0 && isEdited ? score + 4 : score, isEdited);
    }

    private static String simpleName(String type) {
        return type.substring(type.lastIndexOf('/') + 1);
    }
}
