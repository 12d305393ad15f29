package dev.gainsay.worker.internal.observe;

import dev.gainsay.worker.internal.load.Linker;
import dev.gainsay.worker.internal.observe.Accessors.Outline;
import dev.gainsay.worker.internal.observe.Observation.Form;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Looks into values on one side. Every run gets a quick look at the nearest parts. A whole look makes the same
 * observations first, and then goes on to all that the quick one put off.
 */
public final class Observer {
    static final int MOST_VALUES = 20_000;
    /** An object that is met again can differ only where the other side has two objects for it. */
    private static final int MOST_MET_AGAIN = 200;

    private static final int MOST_ELEMENTS = 1 << 20;
    /** An example goes the whole way in one expression, which the compiler must still take. */
    private static final int MOST_DEPTH = 160;
    /** Well below the time after which a worker is given up as stuck. */
    private static final long MOST_NANOS = Duration.ofSeconds(1).toNanos();

    private static final int FIRST_SLICE = 40;
    private static final int LONGEST_SLICE = 1024;
    /** Hashing so many elements takes as long as calling one getter. */
    private static final int ELEMENTS_PER_VALUE = 8;

    /** What the observer needs of the side that it runs the code of. */
    public interface Monitor {
        /** Called before some of the side's code runs. */
        void begin();

        /** Whether changed code has run since. */
        boolean metChange();

        /** Says that the changed code that has run since belongs to the call: it is in a lambda that the call returned, say. */
        void credit();

        /** How the code ended, if not by returning. */
        @Nullable
        Observation abnormal(AccessPath route, @Nullable Throwable thrown);

        /** Whether the run has so far. */
        boolean drewRandomNumbers();

        /** Waits for a while, and says whether the future is done. */
        boolean await(Future<?> future) throws InterruptedException;
    }

    /**
     * How far a look went.
     *
     * @param effort the work beyond a quick look, in getters called or their equal
     * @param cut whether a limit kept a whole look from seeing all
     */
    public record Reach(int effort, boolean cut) implements Serializable {
        public static final Reach NONE = new Reach(0, false);

        /** What a report says of a method whose results were cut. */
        public static final String LIMIT =
                "some of its results were compared only in part: the limit is 20,000 values, 200 objects met twice, a million elements and 160 levels, and a future must complete";
    }

    private record Pending(Object value, Part part) {}

    private final Accessors accessors;
    private final Monitor monitor;
    private final ContainerObserver containers;
    private final FutureObserver futures;
    private final MutabilityObserver mutability;
    /** Whether a collection can be changed is a promise to the callers of an older version, not part of a specification. */
    private final boolean triesChanges;

    private final Deque<Pending> pending = new ArrayDeque<>();
    private final Deque<Runnable> putOff = new ArrayDeque<>();
    /** Objects that have been met by another way come last, or the ways through a tree with first and last children would be all that is seen. */
    private final Deque<Runnable> metAgain = new ArrayDeque<>();

    private final Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Runnable> changes = new ArrayList<>();
    private List<Observation> observations = new ArrayList<>();
    private String trusted = "";
    private boolean whole;
    private boolean deep;
    private boolean cut;
    private int limit;
    private int deepValues;
    private int deepElements;

    public Observer(SharedApi api, Linker linker, Monitor monitor) {
        this.accessors = new Accessors(api, linker);
        this.monitor = monitor;
        this.containers = new ContainerObserver(this, accessors, monitor);
        this.futures = new FutureObserver(this, monitor);
        this.mutability = new MutabilityObserver(this, accessors, monitor);
        this.triesChanges = api.hasSeveralSides();
    }

    /** Starts on a new list of observations. Changed code in the method named {@code subject} taints nothing. */
    public List<Observation> start(String subject, boolean wholly) {
        observations = new ArrayList<>();
        trusted = subject;
        whole = wholly;
        deep = false;
        cut = false;
        deepValues = 0;
        deepElements = 0;
        pending.clear();
        putOff.clear();
        changes.clear();
        return observations;
    }

    /** Notes a value that the code handed out, and keeps its parts for {@link #lookIntoParts}. */
    public Observation see(@Nullable Object value, AccessPath route, boolean tainted) {
        return see(value, Part.root(route, tainted, true));
    }

    /** The same for what the caller made itself. */
    public void seeOwn(@Nullable Object value, AccessPath route, boolean tainted) {
        see(value, Part.root(route, tainted, false));
    }

    /** Notes an ending that is no value, and keeps what was thrown. */
    public void seeEnding(Observation ending, AccessPath route, @Nullable Throwable thrown, boolean tainted) {
        seeEnding(ending, Part.root(route, tainted, true), thrown);
    }

    /** The path's key holds the class, since exceptions of different classes differ already. */
    private void seeEnding(Observation ending, Part part, @Nullable Throwable thrown) {
        add(ending, part);
        if (ending.kind == Kind.THROWN && thrown != null && !(thrown instanceof LinkageError)) {
            keep(thrown, part.inner(null, part.route().caught(ending.hash), false, null));
        }
    }

    Observation see(@Nullable Object value, Part part) {
        if (value == null) {
            return add(part, 0, Kind.NULL, 0, Form.AS_IS);
        }
        long hash;
        try {
            hash = PlainValues.scalar(value);
        } catch (RuntimeException unusable) {
            // A serialisation library can make a String or a BigDecimal without running its constructor.
            return add(
                    Observation.of(part.route(), Kind.UNKNOWN, "it returns an object that no constructor made"), part);
        }
        if (hash != PlainValues.NOT) {
            boolean identity =
                    value instanceof String text && part.route().depth() > 0 && PlainValues.showsIdentity(text);
            Observation scalar = add(part, 0, identity ? Kind.UNKNOWN : Kind.VALUE, hash, Form.AS_IS);
            scalar.value = value;
            return scalar;
        } else if (value instanceof Enum<?> constant) {
            return seeConstant(constant, part);
        } else if (value instanceof CharSequence && SharedApi.isJdk(value.getClass())) {
            return add(part, 0, Kind.VALUE, PlainValues.text(value.toString()), Form.TEXT);
        } else if (!part.isInside(value)) {
            keep(value, part);
        }
        return add(part, 0, Kind.OBJECT, 0, Form.OPAQUE);
    }

    /** A constant is its enum and its name. What its methods give is the same for every call, and examined with them. */
    private Observation seeConstant(Enum<?> constant, Part part) {
        Observation name = add(part, 0, Kind.VALUE, PlainValues.text(constant.name()), Form.NAME);
        if (accessors.of(constant.getDeclaringClass()).named()) {
            see(
                    constant.getDeclaringClass().getName(),
                    part.inner(constant, Accessors.ENUM_CLASS.from(part.route()), false, null));
        }
        return name;
    }

    private void keep(Object value, Part part) {
        if (!deep) {
            pending.add(new Pending(value, part));
        } else if (part.route().depth() < MOST_DEPTH) {
            if (whole) {
                (met.add(value) ? putOff : metAgain).add(() -> lookInto(value, part));
            }
        } else {
            cut = true;
        }
    }

    /** Leaves some work to the whole look, if this is one. */
    void putOff(Runnable work) {
        if (whole) {
            putOff.add(work);
        }
    }

    boolean drewRandomNumbers() {
        return monitor.drewRandomNumbers();
    }

    /** Drops the parts that have not been looked into. */
    public void forget() {
        pending.clear();
    }

    public void lookIntoParts(boolean thorough) {
        int budget = observations.size() + (thorough ? 160 : 30);
        while (!pending.isEmpty()) {
            Pending next = pending.remove();
            int depth = next.part().route().depth();
            // What the scenario itself holds is always looked at, however much the parts before it had to show.
            limit = depth == 0 ? Math.max(budget, observations.size() + (thorough ? 80 : 6)) : budget;
            if (observations.size() < limit && depth <= (thorough ? 5 : 2)) {
                lookInto(next.value(), next.part());
            } else {
                putOff(() -> lookInto(next.value(), next.part()));
            }
        }
        deep = true;
        limit = Integer.MAX_VALUE;
        long start = putOff.isEmpty() ? 0 : System.nanoTime();
        int again = 0;
        while ((!putOff.isEmpty() || (!metAgain.isEmpty() && again++ < MOST_MET_AGAIN))
                && deepValues < MOST_VALUES
                && deepElements <= MOST_ELEMENTS
                && System.nanoTime() - start < MOST_NANOS) {
            (putOff.isEmpty() ? metAgain : putOff).remove().run();
        }
        cut |= !putOff.isEmpty() || !metAgain.isEmpty();
        putOff.clear();
        metAgain.clear();
        if (!met.isEmpty()) {
            met.clear();
        }
        deep = false;
    }

    /** Ends the look. The attempts to change collections come last, since an attempt spoils their iterators. */
    public Reach finish(boolean thorough) {
        lookIntoParts(thorough);
        deep = true;
        changes.forEach(Runnable::run);
        int effort = deepValues + deepElements / ELEMENTS_PER_VALUE;
        return effort == 0 && !cut ? Reach.NONE : new Reach(effort, cut);
    }

    private void lookInto(Object value, Part part) {
        Outline outline = accessors.of(value.getClass());
        if (PlainValues.isContainer(value)) {
            read(value, part, () -> containers.lookInto(value, part));
        } else if (FutureObserver.isFuture(value) && !Proxy.isProxyClass(value.getClass())) {
            futures.lookAtOutcome(value, part, outline.named());
        }
        lookAtMembers(value, part, outline, 0);
    }

    /** Puts off work that runs a container's own code. */
    void putOffReading(Object container, Part part, Runnable reading) {
        putOff(() -> read(container, part, reading));
    }

    private void read(Object container, Part part, Runnable reading) {
        int first = observations.size();
        boolean readable = true;
        monitor.begin();
        try {
            reading.run();
        } catch (Throwable thrown) {
            // No example could read the container either.
            readable = false;
        }
        List<Observation> made = observations.subList(first, observations.size());
        Observation abnormal = monitor.abnormal(part.route(), null);
        if (abnormal != null || !readable) {
            cut |= abnormal != null && !abnormal.ended();
            made.clear();
        } else if (monitor.metChange() && accessors.of(container.getClass()).named()) {
            made.forEach(observation -> observation.tainted = true);
        } else if (!part.tainted()) {
            monitor.credit();
        }
    }

    private void lookAtMembers(Object value, Part part, Outline outline, int from) {
        List<Accessor> all = outline.accessors();
        for (int i = from; i < all.size(); i++) {
            if (observations.size() >= limit) {
                int next = i;
                putOff(() -> lookAtMembers(value, part, outline, next));
                return;
            }
            Accessor accessor = all.get(i);
            look(
                    value,
                    part,
                    accessor,
                    outline.named()
                            || accessor.key() == Accessors.TO_STRING.key()
                            || !SharedApi.isJdk(accessor.view()));
        }
        if (outline.sequence() != null) {
            lookAtSlices(value, part, outline.sequence());
        }
    }

    /** A quick look sees the first slice. */
    void lookAtSlices(Object value, Part part, SliceReader sequence) {
        lookAtSlice(value, part, sequence, sequence.cursor(value), 0);
    }

    private void lookAtSlice(Object value, Part part, SliceReader sequence, SliceReader.Cursor cursor, int from) {
        int count = Math.max(FIRST_SLICE, Math.min(from, LONGEST_SLICE));
        Object slice = look(
                value,
                part,
                sequence.slice(from, count, cursor),
                accessors.of(value.getClass()).named());
        if (slice != null && SliceReader.length(slice) == count) {
            countElements(slice instanceof List ? 0 : count);
            putOff(() -> lookAtSlice(value, part, sequence, cursor, from + count));
        }
    }

    /**
     * Sees what an accessor gives, and returns that.
     *
     * @param own whether a caller can call the code behind it directly, so that a change in it is examined there
     */
    @Nullable
    Object look(Object value, Part part, Accessor accessor, boolean own) {
        AccessPath route = accessor.from(part.route());
        Object seen = null;
        Throwable thrown = null;
        monitor.begin();
        try {
            seen = accessor.look().at(value);
        } catch (Throwable e) {
            thrown = e;
        }
        Observation abnormal = monitor.abnormal(route, thrown);
        boolean taints = own && monitor.metChange() && !accessor.name().equals(trusted);
        Part inner = part.inner(value, route, taints, isMessage(seen, value) ? Note.MESSAGE : accessor.note());
        if (!inner.tainted()) {
            monitor.credit();
        }
        if (abnormal == null) {
            see(seen, inner);
            return seen;
        } else if (abnormal.kind == Kind.THROWN) {
            // Many getters refuse in some states, and what they throw then is the least likely place for a change.
            seeEnding(abnormal, inner, FutureObserver.isFuture(value) ? thrown : null);
        } else {
            cut |= !abnormal.ended();
        }
        return null;
    }

    /** Whether a getter of an exception, whatever its name, gives the sentence that is its message. */
    private static boolean isMessage(@Nullable Object seen, Object holder) {
        try {
            return holder instanceof Throwable thrown
                    && seen instanceof String text
                    && text.indexOf(' ') > 0
                    && text.equals(thrown.getMessage());
        } catch (RuntimeException | Error unreadable) {
            return false;
        }
    }

    /** Has a whole look end by asking whether a caller can change a collection. */
    void tryToChange(Object container, Part part, boolean empty) {
        if (whole && triesChanges && part.returned()) {
            changes.add(() -> mutability.lookAt(container, part, empty));
        }
    }

    void countElements(int count) {
        deepElements += deep ? count : 0;
    }

    /** Says that something could not be looked at. */
    void cut() {
        cut = true;
    }

    /** A container has several observations by one path, which {@code aspect} tells apart. */
    Observation add(Part part, int aspect, Kind kind, long hash, Form form) {
        return add(new Observation(part.route().key() + aspect, kind, hash, form, "", part.route()), part);
    }

    Observation add(Observation observation, Part part) {
        observation.tainted = part.tainted();
        observation.note = part.note();
        observation.deep = deep;
        deepValues += deep ? 1 : 0;
        observations.add(observation);
        return observation;
    }
}
