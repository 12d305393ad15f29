package dev.gainsay.diff.internal.select;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.diff.internal.select.ChangeMarks.Mark;
import dev.gainsay.worker.internal.protocol.Place;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Lists what a green run must have examined. */
final class Obligations {
    private Obligations() {}

    /**
     * One for each method, initialiser and resource that both sides have, and that differs.
     *
     * @param leadsTo by node, the changes that it depends on
     */
    static List<Obligation> ofChanges(
            List<Change> changes,
            ChangeMarks marks,
            Map<String, BitSet> leadsTo,
            IntPredicate inScope,
            IntFunction<Place> places) {
        Map<Integer, BitSet> readsByChange = new HashMap<>();
        for (int mark = 0; mark < marks.all().size(); mark++) {
            for (String field : marks.staticsRead(mark)) {
                for (int change :
                        leadsTo.getOrDefault(field, new BitSet()).stream().toArray()) {
                    readsByChange.computeIfAbsent(change, any -> new BitSet()).set(mark);
                }
            }
        }
        Map<String, BitSet> groups = new LinkedHashMap<>();
        for (int i = 0; i < changes.size(); i++) {
            Change change = changes.get(i);
            boolean edited = change.old() != null && change.next() != null && !change.isCompilers();
            if ((edited || change.resource() != null) && inScope.test(i)) {
                groups.computeIfAbsent(signature(change), any -> new BitSet()).set(i);
            }
        }
        // A method that has a change of its own is marked for that, and not for a resource that it reads.
        Map<String, List<Integer>> startsByKey = new HashMap<>();
        for (int i = 0; i < changes.size(); i++) {
            List<Integer> starts = startsByKey.computeIfAbsent(changes.get(i).key(), any -> new ArrayList<>());
            marks.of(i, Mark.Kind.ENTRY, false).stream().forEach(starts::add);
        }
        List<Obligation> obligations = new ArrayList<>();
        groups.forEach((signature, group) -> {
            BitSet reads = new BitSet();
            group.stream().forEach(change -> reads.or(readsByChange.getOrDefault(change, reads)));
            int first = group.nextSetBit(0);
            if (changes.get(first).isOfTrailingBlock()) {
                reads.or(startsInClassOf(first, changes, marks));
            }
            List<BitSet> needed =
                    changes.get(first).resource() == null ? edits(marks, first) : starts(changes, startsByKey, group);
            obligations.add(new Obligation(places.apply(first), signature, group, needed, reads));
        });
        return obligations;
    }

    /** One for each assert, and for each method that claims something in another way. */
    static List<Obligation> ofAsserts(
            List<Change> roots, ChangeMarks marks, IntPredicate inScope, IntFunction<Place> places) {
        List<Obligation> obligations = new ArrayList<>();
        for (int root : IntStream.range(0, roots.size()).filter(inScope).toArray()) {
            Place whole = places.apply(root);
            if (roots.get(root).isOfInitialiser()) {
                BitSet uses = startsInClassOf(root, roots, marks);
                uses.or(marks.of(root, Mark.Kind.READ, false));
                obligations.add(new Obligation(whole, roots.get(root).key(), only(root), List.of(), uses));
                continue;
            }
            BitSet asserts = marks.of(root, Mark.Kind.EDIT, false);
            for (int mark : (asserts.isEmpty() ? marks.of(root, Mark.Kind.ENTRY, false) : asserts)
                    .stream().toArray()) {
                List<Integer> lines = marks.all().get(mark).lines();
                Place place = new Place(whole.file(), lines.isEmpty() ? whole.lines() : lines, root, whole.member());
                obligations.add(new Obligation(
                        place,
                        roots.get(root).key() + " " + obligations.size(),
                        only(root),
                        List.of(only(mark)),
                        new BitSet()));
            }
        }
        return obligations;
    }

    /** For a changed resource that no code is seen to read. */
    static Obligation ofUnread(String file, long old, long next) {
        return new Obligation(
                new Place(file, List.of(), ""), signature(file, old, next), new BitSet(), List.of(), new BitSet());
    }

    private static List<BitSet> edits(ChangeMarks marks, int change) {
        return Stream.of(true, false)
                .map(onOld -> marks.of(change, Mark.Kind.EDIT, onOld))
                .filter(edits -> !edits.isEmpty())
                .toList();
    }

    /** One reader is enough. A reader that is an initialiser has no marks. */
    private static List<BitSet> starts(List<Change> changes, Map<String, List<Integer>> startsByKey, BitSet readers) {
        BitSet starts = new BitSet();
        readers.stream()
                .forEach(reader -> startsByKey
                        .getOrDefault(changes.get(reader).key(), List.of())
                        .forEach(starts::set));
        return starts.isEmpty() ? List.of() : List.of(starts);
    }

    /** The marks that show that the class of a part of an initialiser has been initialised. */
    private static BitSet startsInClassOf(int part, List<Change> changes, ChangeMarks marks) {
        String owner = changes.get(part).method().owner();
        BitSet starts = new BitSet();
        IntStream.range(0, changes.size())
                .filter(change -> changes.get(change).method().owner().equals(owner))
                .forEach(change -> starts.or(marks.of(change, Mark.Kind.ENTRY, false)));
        return starts;
    }

    private static BitSet only(int index) {
        BitSet one = new BitSet();
        one.set(index);
        return one;
    }

    private static String signature(Change change) {
        Change.Resource resource = change.resource();
        if (resource != null) {
            return signature(change.file(), resource.old(), resource.next());
        }
        MethodInfo method = change.method();
        String parameters = Stream.of(Type.getArgumentTypes(method.descriptor()))
                .map(Type::getClassName)
                .collect(Collectors.joining(","));
        String name = method.owner().replace('/', '.') + "#" + method.name() + "(" + parameters + ")";
        return AcceptedLine.of(name.replaceAll("\\s", "_"), change.fingerprint(true), change.fingerprint(false));
    }

    private static String signature(String file, long old, long next) {
        return AcceptedLine.of(URLEncoder.encode(file, UTF_8).replace("%2F", "/") + "#file()", old, next);
    }
}
