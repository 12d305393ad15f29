package dev.gainsay.internal.trial;

import dev.gainsay.internal.derive.DirectValue;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Provenance;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.schedule.Schedules;
import dev.gainsay.internal.store.TryFolders;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a subject on tape after tape, and is what the subject draws from. */
public final class Attempt implements TrialBody {
    /** The input of a try that is over, or stuck. */
    public record Snapshot(Choices choices, Supplier<List<Drawn>> draws) {}

    private static final List<String> ASSUMPTIONS =
            List.of("org.opentest4j.TestAbortedException", "org.junit.AssumptionViolatedException");

    private static final int MAX_NOTES = 1000;

    private final Subject subject;
    private final List<Drawn> notes = new ArrayList<>();
    private final Draws draws = new Draws();
    private final Marks marks = new Marks();
    private final Causes causes = new Causes();

    /** Odd while a try runs, and different for each. */
    private final AtomicLong pulse = new AtomicLong();

    private final Schedules schedules;

    private volatile boolean halted;
    private Tape tape = new Tape();
    private @Nullable Tape spare;
    private @Nullable Object face;
    private boolean drawing;
    private boolean pinsResult;
    private @Nullable Throwable fromGenerator;
    private @Nullable Discard discard;
    private @Nullable List<Drawn> told;
    private @Nullable Supplier<? extends List<?>> example;

    public Attempt(Subject subject, Schedules schedules) {
        this.subject = subject;
        this.schedules = schedules;
    }

    /** A failure's detail is its exception. */
    @Override
    public Outcome run(Tape tape) {
        if (this.tape != tape) {
            this.tape = tape;
        }
        draws.clear();
        marks.clear();
        if (!notes.isEmpty()) {
            notes.clear();
        }
        discard = null;
        fromGenerator = null;
        long beat = pulse.getPlain();
        pulse.setRelease(beat + 1);
        long folders = TryFolders.count();
        Throwable thrown = null;
        try {
            subject.run(this);
        } catch (Throwable t) {
            thrown = t;
        }
        pulse.setRelease(beat + 2);
        TryFolders.deleteSince(folders);
        schedules.tried(tape);
        if (halted) {
            throw new Abort(null);
        }
        return thrown == null && discard == null ? Outcome.PASSED : judge(thrown);
    }

    /** A discard stands even if the subject caught it. */
    private Outcome judge(@Nullable Throwable thrown) {
        Throwable reason = Objects.requireNonNull(discard != null ? discard : thrown);
        if (reason instanceof Abort abort) {
            throw abort;
        } else if (reason instanceof Discard out) {
            return new Outcome.Discarded(out.reason());
        } else if (isAssumption(reason)) {
            return new Outcome.Discarded("the assumption"
                    + Frames.ofUser(reason).stream()
                            .findFirst()
                            .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                            .orElse(""));
        }
        return new Outcome.Failed(causes.of(reason), reason);
    }

    /** Whether this is how JUnit says that an assumption does not hold. */
    public static boolean isAssumption(Throwable thrown) {
        for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
            if (ASSUMPTIONS.contains(type.getName())) {
                return true;
            }
        }
        return false;
    }

    /**
     * As {@link #run}, and adds each draw to {@code into} as it is made.
     *
     * @param given makes the values of the first draws, or is null to have them all read from the tape
     */
    public Outcome tell(Tape tape, @Nullable Supplier<? extends List<?>> given, List<Drawn> into) {
        told = into;
        example = given;
        schedules.record(true);
        try {
            return run(tape);
        } finally {
            into.addAll(notes);
            told = null;
            example = null;
            schedules.record(false);
        }
    }

    /** A report calls the value by the text of {@code name}. */
    public <T extends @Nullable Object> T draw(Plan<T> plan, @Nullable Object name) {
        if (drawing) {
            return plan.value(tape);
        }
        Plan<T> source = example == null ? plan : given(plan, example);
        int start = tape.size();
        T value;
        drawing = true;
        try {
            value = source.value(tape);
        } catch (Throwable t) {
            fromGenerator = t;
            if (t instanceof Discard out) {
                discard = out;
            }
            throw t;
        } finally {
            drawing = false;
        }
        drew(source, name, start);
        return value;
    }

    /** Counts what a plan has read from the tape since {@code start} as a draw. */
    public void drew(Plan<?> plan, @Nullable Object name, int start) {
        draws.add(plan, name, start, tape.size());
        if (told != null) {
            told.add(describe(draws, draws.count() - 1, tape));
        }
    }

    @SuppressWarnings("unchecked") // A value of the wrong type fails the example where it is used.
    private <T extends @Nullable Object> Plan<T> given(Plan<T> plan, Supplier<? extends List<?>> values) {
        int index = draws.count();
        List<?> listed = values.get();
        if (index >= listed.size()) {
            return plan;
        } else if (!(listed.get(index) instanceof PinnedChoices)) {
            return new DirectValue<>(any -> (T) values.get().get(index));
        }
        Choices choices = ((PinnedChoices) listed.get(index)).choices();
        return new Plan<T>() {
            @Override
            public T value(Tape unused) {
                return readFrom(choices, plan::value);
            }

            @Override
            public Expr expression(Tape unused) {
                return readFrom(choices, plan::expression);
            }
        };
    }

    private <T extends @Nullable Object> T readFrom(Choices choices, Function<Tape, T> reader) {
        Tape own = tape;
        tape = new Tape();
        tape.replay(choices);
        try {
            return reader.apply(tape);
        } finally {
            tape = own;
        }
    }

    /** Keeps a text for the report, should this try be the one that it shows. */
    @SuppressWarnings("ReferenceEquality")
    public void note(String text) {
        if (tape != spare && notes.size() < MAX_NOTES) {
            notes.add(Drawn.note(text));
        }
    }

    /** Another copy of the latest draw. */
    public <T extends @Nullable Object> T again(Plan<T> plan) {
        int last = draws.count() - 1;
        @SuppressWarnings("unchecked") // It is that plan, or an example that stands for it.
        Plan<T> source = example == null ? plan : (Plan<T>) draws.plan(last);
        return reread(draws, last, tape, source::value);
    }

    private Drawn describe(Draws record, int index, Tape from) {
        Plan<?> plan = record.plan(index);
        Provenance provenance = new Provenance();
        Object value = null;
        Expr expression;
        try {
            value = reread(record, index, from, plan::value);
            expression = reread(record, index, from, other -> provenance.describe(plan, other));
        } catch (RuntimeException | Discard | AssertionError e) {
            expression = new Expr.Opaque("(its generator does not make it a second time: " + e + ")", Object.class);
        }
        int start = record.start(index);
        return new Drawn(
                record.name(index), value, expression, from.choices(start, record.end(index)), start, provenance);
    }

    /** A generator may draw through the trial that it captured, so that too must read the other tape. */
    private <T extends @Nullable Object> T reread(Draws record, int index, Tape from, Function<Tape, T> reader) {
        Tape own = tape;
        Tape other = spare == null ? new Tape() : spare;
        spare = other;
        other.reread(from, record.start(index), record.end(index));
        tape = other;
        drawing = true;
        try {
            return reader.apply(other);
        } finally {
            tape = own;
            drawing = false;
        }
    }

    /** The input of the latest try. Its values are made only if they are asked for. */
    public Snapshot snapshot() {
        Draws record = draws.copy();
        Tape copy = tape.copy();
        List<Drawn> known = told;
        Object[] noted = notes.toArray();
        return new Snapshot(
                copy.choices(),
                () -> Stream.concat(
                                known != null
                                        ? known.stream()
                                        : IntStream.range(0, record.count()).mapToObj(i -> describe(record, i, copy)),
                                Stream.of(noted)
                                        .map(Drawn.class::cast)
                                        .filter(note -> note != null && (known == null || !known.contains(note))))
                        .toList());
    }

    public void assume(boolean condition) {
        if (!condition) {
            Discard out = new Discard("the assumption at " + Frames.caller());
            discard = drawing ? null : out;
            throw out;
        }
    }

    /** Whether the latest try ended in one of its generators. */
    public boolean failedInGenerator() {
        return fromGenerator != null;
    }

    /** Learns that the subject compares whole results with a second definition's. */
    public void pinResult() {
        pinsResult = true;
    }

    public boolean pinsResult() {
        return pinsResult;
    }

    public Tape tape() {
        return tape;
    }

    public Schedules schedules() {
        return schedules;
    }

    public Marks marks() {
        return marks;
    }

    /** The one object through which the user's code sees this attempt. */
    public Object face(Function<Attempt, Object> make) {
        if (face == null) {
            face = make.apply(this);
        }
        return face;
    }

    /** A number for the try that is running, or 0 between tries. Any thread may ask. */
    public long running() {
        long beat = pulse.getAcquire();
        return (beat & 1) == 1 ? beat : 0;
    }

    /** Makes the running try, if it ever ends, the last. Any thread may call it. */
    public void halt() {
        halted = true;
    }
}
