package dev.gainsay;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.gen.Filtered;
import dev.gainsay.internal.gen.FlatMapped;
import dev.gainsay.internal.gen.Mapped;
import dev.gainsay.internal.gen.Plans;
import dev.gainsay.internal.search.SampleDice;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Frames;
import dev.gainsay.internal.trial.InternalAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A generator is a plan. */
final class PlannedGen<T extends @Nullable Object> implements Gen<T>, InternalAccess {
    private static final int DISCARDS_PER_SAMPLE = 100;

    /** Where each filter was written. Generators are built inside others, too often to look at the stack each time. */
    private static final ClassValue<String> FILTERS = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> condition) {
            return "the filter at " + Frames.caller();
        }
    };

    private final Plan<T> plan;

    /** The same for generators that are built in the same way, so that their values can stand in for each other. */
    private final int sort;

    PlannedGen(Plan<T> plan, int sort) {
        this.plan = plan;
        this.sort = sort;
    }

    @SuppressWarnings("unchecked") // A plan only hands values out.
    static <T extends @Nullable Object> Plan<T> plan(Gen<? extends T> gen) {
        return ((PlannedGen<T>) Objects.requireNonNull(gen, "A generator is null.")).plan;
    }

    /** The sort of a generator of the named kind that is built from the given ones. */
    static int sort(String kind, List<? extends Gen<?>> parts) {
        int sort = kind.hashCode();
        for (Gen<?> part : parts) {
            sort = 31 * sort + ((PlannedGen<?>) part).sort;
        }
        return sort | 0x100;
    }

    @Override
    public Object backing() {
        return plan;
    }

    @Override
    public <R extends @Nullable Object> Gen<R> map(Function<? super T, ? extends R> function) {
        return new PlannedGen<>(new Mapped<>(plan, function), Plans.labelOf(function));
    }

    @Override
    public Gen<T> filter(Predicate<? super T> condition) {
        return new PlannedGen<>(new Filtered<>(plan, condition, FILTERS.get(condition.getClass())), sort);
    }

    @Override
    public <R extends @Nullable Object> Gen<R> flatMap(Function<? super T, ? extends Gen<? extends R>> next) {
        int label = Plans.labelOf(next);
        return new PlannedGen<>(new FlatMapped<T, R>(label, plan, value -> plan(next.apply(value))), label);
    }

    @Override
    public Gen<@Nullable T> orNull() {
        return new PlannedGen<>(Plans.orNull(plan), sort);
    }

    @Override
    public List<T> samples(int count, long seed) {
        return sample(count, seed, (value, tape) -> value);
    }

    @Override
    @SuppressWarnings("SystemOut")
    public void printSamples() {
        sample(10, System.nanoTime(), (value, tape) -> {
                    tape.replay(tape.choices());
                    return JavaPrinter.brief(plan.expression(tape));
                })
                .forEach(System.out::println);
    }

    private <R extends @Nullable Object> List<R> sample(int count, long seed, BiFunction<T, Tape, R> keep) {
        Tape tape = new Tape();
        Dice dice = new SampleDice(seed);
        List<R> samples = new ArrayList<>();
        for (long discards = 0; samples.size() < count; ) {
            tape.roll(dice);
            try {
                samples.add(keep.apply(plan.value(tape), tape));
            } catch (Discard discard) {
                if (++discards > DISCARDS_PER_SAMPLE * (samples.size() + 10L)) {
                    throw new IllegalStateException(
                            "Too many values were discarded by " + discard.reason() + ".", discard);
                }
            }
        }
        return samples;
    }
}
