package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.world.SurroundingsPlan;
import dev.gainsay.worker.internal.world.Wrappings;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the parts of the scenario that is being drawn have in common. */
final class ScenarioDraft {
    private static final Constructor<?> NEW_LIST = Members.constructor(ArrayList.class);

    /** The writers and streams that the code is given to write to, however deep in an argument, and what stubs find. */
    final List<Local> sinks = new ArrayList<>();

    final EarlierValues earlier;

    @Nullable
    Local log;

    /** Expressions for the exceptions that the changed code catches. */
    List<Expr> caught = List.of();

    /** The wrappings that the method under examination is known to undo. */
    Wrappings wrappings = new SurroundingsPlan().wrappings();

    /** The classes that the changed code casts to. */
    List<Class<?>> expected = List.of();

    /** The answers so far to the methods that have moved to another interface. */
    final Map<Method, Expr.Answer> movedAnswers = new HashMap<>();

    /** The one object of each type that beans have been given so far. */
    final Map<Shape, Local> singletons = new HashMap<>();

    /** The methods of stubs that earlier scenarios of this method have asked. */
    Set<Method> asked = Set.of();

    /** The name of the method under examination. */
    String examined = "";

    Sizes sizes = Sizes.UNKNOWN;

    /** The class of the values that are only known to be comparable, once there is one. */
    @Nullable
    Shape comparable;

    /** Null until a stub of a servlet request needs it. */
    @Nullable
    RequestLine request;

    /** The greatest count of repeats so far. */
    int longest;

    int nulls;
    int stubDepth;
    int fillDepth;

    private final Tape blank = new Tape();

    ScenarioDraft(EarlierValues earlier) {
        this.earlier = earlier;
    }

    void clear() {
        sinks.clear();
        earlier.clear();
        movedAnswers.clear();
        singletons.clear();
        comparable = null;
        request = null;
        longest = 0;
        fillDepth = 0;
        log = null;
        nulls = 0;
        stubDepth = 0;
    }

    /** The list in which all stubs note the commands that they receive. */
    Local log() {
        if (log == null) {
            log = new Local(List.class, Call.of(NEW_LIST), "calls");
        }
        return log;
    }

    /** A value that is drawn only with the given probability, and is otherwise the simplest, which takes one choice. */
    Expr drawnOrSimplest(Plan<?> plan, int label, double drawn, Tape tape) {
        tape.open(label);
        boolean simplest = !tape.flag(drawn) && tape != blank;
        if (simplest) {
            blank.replay(Choices.NONE);
            // It lies deep in the scenario, where an object gets few calls.
            blank.open(Span.LIST);
            blank.open(Span.ELEMENT);
        }
        Expr value = plan.expression(simplest ? blank : tape);
        tape.close();
        return value;
    }
}
