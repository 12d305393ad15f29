package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Which collections a call that is not entered may change. An iterator, {@code forEach} and a stream differ only once
 * their collection is changed under them, so this decides whether a loop can be proved alike with a stream.
 */
final class Edits {
    /** By {@code owner.name}: the JDK's methods that at most compare, hash or print what they are handed. */
    private static final Pattern LOOKING = Pattern.compile(
            "java/(lang/(String|StringBuilder|StringBuffer|CharSequence|Character|Number|Integer|Long|Double|Float|Enum|Comparable|\\w*(Exception|Error)|Throwable)"
                    + "|(math|time|text|util/regex|util/logging)/.*|util/(Objects|Locale|UUID|Comparator)|nio/file/Path)\\..*"
                    + "|java/.*\\.(equals|hashCode|toString)");

    private static final Pattern READING = Pattern.compile(
            "java/util/\\w*(List|Set|Map|Collection|Deque|Queue)\\.(contains\\w*|get|getOrDefault|indexOf|size|isEmpty)"
                    + "|java/util/(List|Set|Map)\\.(of|copyOf)|java/util/Arrays\\.asList"
                    + "|java/util/Collections\\.(empty|singleton|unmodifiable)\\w*");

    /** The JDK's collections that are no view of another. */
    private static final Pattern SELF_CONTAINED = Pattern.compile(
            "java/util/((Array|Linked)List|ArrayDeque|PriorityQueue|((Linked)?Hash|Tree)(Map|Set)|EnumMap|Properties)");

    private final Machine machine;
    private final SharedRunState world;
    private final Code code;

    /** The places at which the run copies a given collection, each with those of the calls that lead there. */
    private final Set<List<String>> copies = new HashSet<>();

    Edits(Machine machine) {
        this.machine = machine;
        world = machine.world;
        code = machine.code;
    }

    List<Cell> any() {
        return List.of(world.edits, world.editsOfGiven);
    }

    /** The versions that move with a call. {@code owner} is the nearest type that a receiver is known to have. */
    List<Cell> of(String owner, MethodBody named, boolean virtual, List<Term> arguments) {
        String member = owner + "." + named.node().name;
        boolean ofCollaborator = virtual && !Heap.holdsNew(arguments.get(0)) && isCollaborator(owner);
        world.callsCollaborator |= ofCollaborator;
        boolean spares = ofCollaborator
                || (!handsOverCode(named, arguments)
                        && (LOOKING.matcher(member).matches()
                                || (READING.matcher(member).matches() && !machine.reordersOnReading())));
        // A given list may be a view of the array that toArray fills.
        boolean ownOnly = (virtual || named.isConstructor())
                && !named.node().name.equals("toArray")
                && !handsOverCode(named, arguments)
                && Heap.objects(arguments.get(0)).stream().allMatch(this::isOwn);
        world.sparesWalks |= spares || ownOnly;
        if (spares) {
            return List.of();
        }
        return ownOnly ? List.of(world.edits) : any();
    }

    void noteCopy(Frame frame) {
        copies.add(frame.stack()
                .filter(each -> !each.body.isJdk())
                .map(each -> each.body.key() + each.block + ":" + each.line)
                .toList());
    }

    /** A copy is made so that a collaborator can change the original, which a proof must not then assume away. */
    void requireCopiesOf(Edits other) {
        if (world.trustsCollaborators() && copies.size() != other.copies.size()) {
            throw new Unmodelled(
                    "calls a collaborator while it goes through a collection, with a copy in one version only");
        }
    }

    /** The version that a walk through a collection has to watch. */
    Cell watchedFor(Term collection) {
        boolean fromBefore = collection.parts().stream()
                .allMatch(part -> part.loop() == Term.NO_LOOP
                        && !(part.sort().equals(Sort.REF) && SharedRunState.isNew(part))
                        && !world.names.contains(part)
                        && !(part.sort().equals(Sort.HISTORY) && !part.args().isEmpty()));
        return fromBefore ? world.editsOfGiven : world.edits;
    }

    private boolean isOwn(Term leaf) {
        return (SharedRunState.isNew(leaf) || world.names.contains(leaf))
                && SELF_CONTAINED.matcher(world.typeOf(leaf)).matches();
    }

    /** Whether the callee gets a function to call, other than one that only makes or adds values of the JDK's. */
    private boolean handsOverCode(MethodBody named, List<Term> arguments) {
        int first = named.is(Opcodes.ACC_STATIC) ? 0 : 1;
        return IntStream.range(first, arguments.size())
                .filter(i -> named.inputs().get(i).getSort() == Type.OBJECT
                        && named.inputs().get(i).getInternalName().matches("java/util/(function/.*|Comparator)"))
                .mapToObj(i -> Heap.objects(arguments.get(i)))
                .flatMap(List::stream)
                .map(machine.lambdas::get)
                .anyMatch(lambda -> lambda == null
                        || !lambda.captured().isEmpty()
                        || !(Models.isModel(lambda.target().owner)
                                || lambda.target().owner.matches("java/lang/(Math|Integer|Long|Double)")));
    }

    /** Whether a type is an interface whose implementations, if there are any, are a library's. */
    private boolean isCollaborator(String type) {
        return type.startsWith("java/util/function/")
                || (!code.isJdk(type)
                        && code.is(type, Opcodes.ACC_INTERFACE)
                        && code.ancestors(type).stream()
                                .noneMatch(parent -> parent.matches("java/(lang/Iterable|util/(Map|.*Iterator))"))
                        && code.descendants(type).stream()
                                .allMatch(each -> code.is(each, Opcodes.ACC_INTERFACE) || !machine.isOwn(each)));
    }
}
