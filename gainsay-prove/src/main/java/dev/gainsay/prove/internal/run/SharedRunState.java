package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import dev.gainsay.prove.internal.term.TooLarge;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Type;

/** What the runs of one attempt share: their terms, the state before the call, and what they took for granted. */
public final class SharedRunState {
    /** An object made during a run. Its length is that of an array, and otherwise 0. */
    record Made(String type, Term length, boolean accidental) {}

    public final Terms terms = new Terms();
    public final Set<Assumption> assumptions = EnumSet.of(Assumption.RESOURCES);

    /** The classes whose state from before the call was read. */
    public final Set<String> consulted = new TreeSet<>();

    /** The classes whose instances or static fields a caller can look at afterwards. */
    public final Set<String> exposed = new TreeSet<>();

    /** The classes whose constants were taken to be as their initialisers leave them. */
    public final Set<String> initialised = new TreeSet<>();

    /** The loops that were unrolled, by key. */
    public final Set<String> unrolled = new HashSet<>();

    /** The classes that an object was tested for, and that any other might extend. */
    public final Set<String> tested = new TreeSet<>();

    /** Whether an object was tested for a class that is not known. */
    public boolean testsAnyClass;

    public boolean readsResources;

    /** Whether other code gets hold of a lambda that a run made. */
    public boolean handsOverLambda;

    /** Whether the runs leave new hash tables that were not filled by the very same terms. */
    public boolean leavesHashTables;

    /** Whether the code gives an exception a message. */
    public boolean writesMessages;

    /** All that code outside the run has been able to see. */
    final Cell history = version("history");

    /** The history at the last call that was not entered. */
    final Cell calls = version("calls");

    /** The history at the last such call that may have changed a collection. */
    final Cell edits = version("edits");

    /** The history at the last that may have changed a collection from before the call. */
    final Cell editsOfGiven = version("edits of given");

    /** The names under which other code knows the new objects. */
    final Set<Term> names = new HashSet<>();

    /** The fields in which the project's own collections may keep their elements. */
    final Set<Cell> backing = new HashSet<>();

    final Map<Term, String> classLiterals = new HashMap<>();
    boolean walks;
    boolean sparesWalks;
    boolean callsCollaborator;

    final Texts texts = new Texts(this);
    final PathCondition root = new PathCondition(terms);

    /** The new objects for which the JDK is free to hand out one that it made before. */
    final Set<Term> withoutIdentity = new HashSet<>();

    boolean comparesIdentity;
    boolean makesValues;

    private final Code code;
    private final long deadline;
    private final Map<String, Integer> ids = new HashMap<>();
    private final List<Made> made = new ArrayList<>();
    private final Map<Term, String> declared = new HashMap<>();
    private final Map<Term, GenericType> generic = new HashMap<>();
    private int clock;

    /** {@code code} is the first version's, and {@code deadline} is in {@link System#nanoTime}. */
    public SharedRunState(Code code, long deadline) {
        this.code = code;
        this.deadline = deadline;
    }

    private Cell version(String name) {
        return new Cell(name, 0, terms.symbol(name, Sort.HISTORY));
    }

    /** All that the runs took for granted. */
    public Set<Assumption> assumed() {
        if (walks && sparesWalks) {
            assumptions.add(Assumption.UNDISTURBED);
        }
        return assumptions;
    }

    /** Whether it is taken for granted that a collaborator leaves alone a collection that a run goes through. */
    public boolean trustsCollaborators() {
        return walks && callsCollaborator;
    }

    /** Whether a run applied {@code ==} to what may be strings or boxes. */
    public boolean comparesIdentity() {
        return comparesIdentity;
    }

    void checkTime() {
        if (System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted()) {
            throw new TooLarge("its time ran out");
        }
    }

    /** Strings and boxes are modelled by their contents, which is exact until {@code ==} looks at them. */
    public static void requireNoIdentities(List<SharedRunState> worlds) {
        if (worlds.stream().anyMatch(world -> world.comparesIdentity)
                && worlds.stream().anyMatch(world -> world.makesValues)) {
            throw new Unmodelled("compares strings or boxes with ==");
        }
    }

    /** A stamp later than every other. */
    int tick() {
        return clock++;
    }

    /** A positive number for a name, unlike that of any other. */
    int id(String name) {
        return ids.computeIfAbsent(name, any -> ids.size() + 1);
    }

    Term nothing() {
        return terms.zero(Sort.REF);
    }

    /** An object that was there before the call and has a name, such as an enum constant. */
    Term named(String type, String name) {
        Term object = terms.constant(Sort.REF, id(type + " " + name));
        declared.put(object, type);
        return object;
    }

    Term make(String type, Term length, boolean accidental) {
        made.add(new Made(type, length, accidental));
        return terms.constant(Sort.REF, -made.size());
    }

    Term make(String type) {
        return make(type, terms.of(0), false);
    }

    int madeSoFar() {
        return made.size();
    }

    static boolean isNew(Term leaf) {
        return leaf.isConstant() && leaf.bits() < 0;
    }

    Made made(Term leaf) {
        return made.get((int) -leaf.bits() - 1);
    }

    /** A type that an object is known to have. */
    String typeOf(Term leaf) {
        return isNew(leaf) ? made(leaf).type : declared.getOrDefault(leaf, Code.OBJECT);
    }

    Term classOf(Term leaf) {
        return terms.apply("getClass", Sort.INT, List.of(leaf));
    }

    Term isOneOf(Term type, List<String> cases) {
        return terms.any(
                cases.stream().map(name -> terms.eq(type, terms.of(id(name)))).toList());
    }

    /** Any value of a type. */
    Term input(String name, Type type) {
        return type.getSort() == Type.BOOLEAN
                ? terms.flag(terms.symbol(name, Sort.BOOL))
                : typed(terms.symbol(name, Sort.of(type)), type);
    }

    /** Records that a term is always a value of a type, and not one made during a run. */
    Term typed(Term term, Type type) {
        return switch (type.getSort()) {
            case Type.BOOLEAN -> term.within(0, 1);
            case Type.BYTE -> term.within(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case Type.CHAR -> term.within(0, Character.MAX_VALUE);
            case Type.SHORT -> term.within(Short.MIN_VALUE, Short.MAX_VALUE);
            case Type.ARRAY, Type.OBJECT -> {
                String name = type.getInternalName();
                List<String> cases = declared.putIfAbsent(term, name) == null ? code.cases(name) : List.of();
                if (!cases.isEmpty()) {
                    // Only a test of its class needs this.
                    classOf(term).knowing(terms.or(terms.isZero(term), isOneOf(classOf(term), cases)));
                }
                yield term.within(0, Integer.MAX_VALUE);
            }
            default -> term;
        };
    }

    /** The value of a function that is only known to give a value of a type. */
    Term apply(String function, Type result, List<Term> arguments) {
        terms.describe(function, term -> typed(term, result));
        return terms.apply(function, Sort.of(result), arguments);
    }

    /** As {@link #apply}, where a declaration also says what the value holds. */
    Term apply(String function, Type result, GenericType holding, List<Term> arguments) {
        String name = holding.arguments().isEmpty() ? function : function + holding;
        terms.describe(name, term -> typed(term, result, holding));
        return terms.apply(name, Sort.of(result), arguments);
    }

    /** As {@link #apply}, for a function that never gives null. */
    Term present(String function, Type result, List<Term> arguments) {
        terms.describe(function, term -> typed(term, result).within(1, Integer.MAX_VALUE));
        return terms.apply(function, Sort.REF, arguments);
    }

    Term typed(Term term, Type type, GenericType holding) {
        if (!holding.arguments().isEmpty()) {
            generic.merge(term, holding, (one, other) -> one.equals(other) ? one : GenericType.ANY);
        }
        return typed(term, type);
    }

    GenericType genericTypeOf(Term leaf) {
        return generic.getOrDefault(leaf, GenericType.ANY);
    }

    /** The length of an array, a text or a collection. */
    Term size(String function, Term... of) {
        terms.describe(function, term -> term.within(0, Integer.MAX_VALUE));
        return terms.apply(function, Sort.INT, List.of(of));
    }
}
