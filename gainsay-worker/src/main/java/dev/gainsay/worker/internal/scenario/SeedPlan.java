package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import dev.gainsay.worker.internal.protocol.SeedTerm.Sort;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Draws the calls of one method from seeds: the first choice says which, and the rest how it is varied. A seed of another
 * method lends its receiver, and those of its arguments that are of the right types.
 */
final class SeedPlan {
    /** What a call is made on and with, and the statements that come before it. */
    record SeededCall(List<Expr> steps, @Nullable Expr receiver, List<Expr> arguments) {}

    /**
     * What is worked out once for a seed.
     *
     * @param types by object, the class that it had
     * @param arguments by parameter of the method
     */
    private record Layout(List<SeedTerm> repeated, Map<Integer, String> types, List<SeedTerm> arguments) {}

    private static final SeedTerm MISSING = SeedTerm.of(Sort.UNKNOWN, "", "");

    private final InputPlans inputs;
    private final SeedLinks links;
    private final SeedMocks mocks;
    private final Class<?> owner;
    private final Executable target;
    private final List<Seed> seeds;
    private final Map<Integer, Layout> layouts = new HashMap<>();

    /** While a seed is being written: its index, and then its choices. */
    private int writing = -1;

    private @Nullable SeedChoices last;

    /** The caller may add to the seeds at any time. */
    SeedPlan(InputPlans inputs, Class<?> owner, Executable target, List<Seed> seeds) {
        this.inputs = inputs;
        this.links = new SeedLinks(inputs);
        this.mocks = new SeedMocks(inputs, links);
        this.owner = owner;
        this.target = target;
        this.seeds = seeds;
    }

    /** The choices from which {@code whole}, which calls {@link #draw} once, reads a seed as it was recorded. */
    Choices write(int index, Consumer<Tape> whole) {
        Tape tape = new Tape();
        tape.replay(Choices.NONE);
        writing = index;
        try {
            whole.accept(tape);
            return Objects.requireNonNull(last).written();
        } finally {
            writing = -1;
        }
    }

    SeededCall draw(Tape tape) {
        SeedChoices choices = new SeedChoices(tape, writing >= 0);
        last = choices;
        int index = choices.pick(seeds.size(), writing);
        Seed seed = seeds.get(index);
        Layout layout = layouts.computeIfAbsent(index, any -> layout(seed));
        SeedReader reader = new SeedReader(choices, inputs, links, mocks);
        layout.repeated().forEach(reader::readRepeated);
        for (int i = 0; i < seed.objects().size(); i++) {
            reader.readObject(seed.objects().get(i), layout.types().getOrDefault(i, ""));
        }
        List<Expr> steps = reader.readSteps(seed.steps());
        Expr receiver =
                target instanceof Method && !Members.isStatic(target) ? receiver(seed.call(), reader, tape) : null;
        List<Expr> arguments = new ArrayList<>();
        for (Parameter parameter : target.getParameters()) {
            SeedTerm given = layout.arguments().get(arguments.size());
            Shape shape = Shape.of(parameter.getParameterizedType());
            arguments.add(
                    given.equals(MISSING) ? inputs.argument(shape).expression(tape) : reader.operand(given, shape));
        }
        return new SeededCall(steps, receiver, arguments);
    }

    private Expr receiver(SeedTerm call, SeedReader reader, Tape tape) {
        Expr recorded = call.is(Sort.CALL) ? reader.receiver(call.parts().get(0), owner) : null;
        return recorded != null ? recorded : inputs.whole(Shape.of(owner)).expression(tape);
    }

    private Layout layout(Seed seed) {
        Set<SeedTerm> seen = new HashSet<>();
        List<SeedTerm> repeated = seed.terms()
                .filter(term -> term.is(Sort.LITERAL)
                        && !term.type().equals(Boolean.class.getName())
                        && !term.text().isEmpty())
                .filter(term -> !seen.add(term))
                .distinct()
                .toList();
        Map<Integer, String> types = new HashMap<>();
        seed.terms().filter(term -> term.is(Sort.OBJECT)).forEach(object -> types.put(object.index(), object.type()));
        return new Layout(repeated, types, arguments(seed.call()));
    }

    private List<SeedTerm> arguments(SeedTerm call) {
        List<Type> types = new ArrayList<>(
                List.of(Type.getArgumentTypes(call.text().substring(call.text().indexOf('(')))));
        List<SeedTerm> unused = new ArrayList<>(call.arguments());
        List<SeedTerm> arguments = new ArrayList<>();
        for (Class<?> parameter : target.getParameterTypes()) {
            int at = types.indexOf(Type.getType(parameter));
            if (at >= 0) {
                types.remove(at);
            }
            arguments.add(at >= 0 ? unused.remove(at) : MISSING);
        }
        return arguments;
    }
}
