package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.AssertPatterns;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.List;
import java.util.regex.Pattern;

/** The state of a new exception that the JDK keeps. */
final class Throwables {
    static final String THROWABLE = "java/lang/Throwable";

    private static final Pattern PLAIN_CLASS = Pattern.compile("java/lang/\\w+|java/io/(IO|EOF|FileNotFound)Exception"
            + "|java/util/(NoSuchElement|ConcurrentModification)Exception|java/time/DateTimeException");
    private static final Pattern PLAIN_ARGUMENTS =
            Pattern.compile("\\(([ZCIJFD]|(Ljava/lang/String;)?(Ljava/lang/Throwable;)?)\\)V");

    private Throwables() {}

    static Cell cause(Terms terms, Term exception) {
        return new Cell("cause", (int) exception.bits(), terms.zero(Sort.REF));
    }

    /** Stands for the exceptions that it has suppressed, in order. */
    static Cell suppressed(Terms terms, Term exception) {
        return new Cell("suppressed", (int) exception.bits(), terms.zero(Sort.HISTORY));
    }

    /** The JVM's own messages name variables and differ between JDKs, so no two of them are known to be equal. */
    static Cell message(Terms terms, Term exception) {
        return new Cell("message", (int) exception.bits(), terms.symbol("message " + exception.bits(), Sort.HISTORY));
    }

    /** A message as far as the code wrote it: all that the JVM or a model words is one. */
    static Term written(Terms terms, Term message) {
        return terms.mapLeaves(message, leaf -> leaf.is(Op.APPLY) ? leaf : terms.zero(Sort.HISTORY));
    }

    /**
     * Runs {@code addSuppressed} where its receiver is new, so that a resource which fails to close does not have other code
     * see the JVM's message.
     *
     * @return the state of those runs; the given one goes on with the rest
     */
    static State suppress(Machine machine, Frame frame, State state, Term exception, Term other) {
        Terms terms = machine.world.terms;
        State own = frame.split(state, terms.mapLeaves(exception, leaf -> terms.of(SharedRunState.isNew(leaf))));
        frame.checkNotNull(own, other);
        machine.heap.update(
                own,
                terms.mapLeaves(exception, leaf -> SharedRunState.isNew(leaf) ? leaf : machine.world.nothing()),
                leaf -> suppressed(terms, leaf),
                before -> terms.apply("suppressed", Sort.HISTORY, List.of(before, other)));
        return own;
    }

    /** Runs a constructor of the JDK's if all that it can do is keep a message and a cause, and says whether it did. */
    static boolean construct(Machine machine, Frame frame, State state, MethodBody constructor, List<Term> arguments) {
        Terms terms = machine.world.terms;
        Term made = arguments.get(0);
        String descriptor = constructor.node().desc;
        boolean ofAssert = constructor.key().equals(AssertPatterns.ERROR + ".<init>(Ljava/lang/Object;)V")
                && machine.strings.isString(arguments.get(1));
        if (!SharedRunState.isNew(made)
                || !PLAIN_CLASS.matcher(constructor.owner()).matches()
                || !(ofAssert || PLAIN_ARGUMENTS.matcher(descriptor).matches())
                || !machine.code
                        .method(machine.world.typeOf(made), "fillInStackTrace", "()Ljava/lang/Throwable;")
                        .isJdk()) {
            return false;
        }
        List<Term> told = arguments.subList(1, arguments.size());
        boolean caused = descriptor.endsWith("Throwable;)V");
        if (caused) {
            state.heap.put(cause(terms, made), told.get(told.size() - 1));
        }

        boolean ofModel =
                frame.stack().takeWhile(each -> each.body.isJdk()).anyMatch(each -> Models.isModel(each.body.owner()));
        // With a cause alone, the message is what that cause said at the time.
        if (!ofModel && !(caused && told.size() == 1)) {
            machine.world.writesMessages = true;
            state.heap.put(
                    message(terms, made),
                    terms.apply(constructor.key(), Sort.HISTORY, caused ? told.subList(0, 1) : told));
        }
        return true;
    }
}
