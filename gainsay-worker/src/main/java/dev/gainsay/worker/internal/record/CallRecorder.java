package dev.gainsay.worker.internal.record;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import dev.gainsay.worker.internal.protocol.SeedTerm.Sort;
import dev.gainsay.worker.internal.record.MockWatcher.MockCall;
import dev.gainsay.worker.internal.record.ObjectStates.State;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the calls from outside: notes which made or changed an object, and keeps as seeds those that are of use. */
final class CallRecorder {
    // Each limit holds for one test class.
    private static final int MOST_CALLS = 30_000;
    private static final int MOST_SEEDS = 1500;
    private static final int MOST_REACHING = 300;
    private static final int MOST_OTHERS = 30;

    private static final int MOST_ANSWERS = 24;
    private static final int TRACKED_ELEMENTS = 4;

    final ObjectStates states = new ObjectStates();
    final MockWatcher mocks = new MockWatcher();

    private final List<CallSite> sites = Collections.synchronizedList(new ArrayList<>());
    private final Set<String> testClasses = ConcurrentHashMap.newKeySet();
    private final TrackedObjects objects = new TrackedObjects();
    private final ValueTerms terms = new ValueTerms(objects, states, mocks, this::answered);

    /** It has a lock of its own, since a test that was timed out may still hold the recorder's. */
    private final Set<Seed> seeds = Collections.synchronizedSet(new LinkedHashSet<>());

    private int calls;

    int number(CallSite site) {
        synchronized (sites) {
            sites.add(site);
            return sites.size() - 1;
        }
    }

    void addTestClass(String name) {
        testClasses.add(name);
    }

    void initialising(String type) {
        terms.initialising(type);
    }

    /** Starts on another test class. */
    synchronized void reset() {
        objects.trim();
        seeds.clear();
        calls = 0;
        for (CallSite site : List.copyOf(sites)) {
            site.reaching = 0;
            site.others = 0;
        }
    }

    List<Seed> seeds() {
        return List.copyOf(seeds);
    }

    /** Null if the call is not recorded. */
    synchronized @Nullable OpenCall begin(int number, @Nullable Object receiver, @Nullable Object[] arguments) {
        CallSite site = sites.get(number);
        List<@Nullable Object> operands = new ArrayList<>();
        if (site.hasReceiver) {
            operands.add(receiver);
        }
        Collections.addAll(operands, arguments);
        List<SeedTerm> parts =
                calls < MOST_CALLS ? operands.stream().map(terms::of).toList() : null;
        if (parts == null
                || (site.hasReceiver && parts.size() == 1 && parts.get(0).is(Sort.UNKNOWN))) {
            return null;
        }
        calls++;
        OpenCall call = new OpenCall(
                site, new SeedTerm(site.hasReceiver ? Sort.CALL : Sort.STATIC_CALL, site.owner, site.signature, parts));
        for (SeedTerm part : site.mayChangeOperands() ? parts : List.<SeedTerm>of()) {
            if (part.is(Sort.OBJECT) && !objects.named(part).isMock()) {
                State state = states.of(objects.named(part).value);
                trackedIn(state).forEach(terms::noticeSetFields);
                call.states.put(objects.named(part), state.hash());
            }
        }
        return call;
    }

    private List<TrackedObject> trackedIn(State state) {
        return state.objects().stream()
                .flatMap(value -> Stream.ofNullable(objects.find(value)))
                .toList();
    }

    /** Only literal arguments are noted, to tell one answer from another. */
    private synchronized void answered(Object value, MockCall asked) {
        OpenCall call = CallHooks.current();
        TrackedObject mock = objects.find(value);
        if (call == null || mock == null || call.answers.size() >= MOST_ANSWERS || Members.isOfObject(asked.method())) {
            return;
        }
        List<SeedTerm> parts = new ArrayList<>(List.of(answer(asked)));
        asked.arguments()
                .forEach(each ->
                        parts.add(each != null && ValueTerms.isLiteral(each) ? JdkTerms.literal(each) : SeedTerm.NULL));
        String owner = asked.method().getDeclaringClass().getName();
        call.answers.add(new RecordedStep.MockAnswer(
                mock, new SeedTerm(Sort.ANSWER, owner, JdkTerms.signature(asked.method()), List.copyOf(parts))));
    }

    private SeedTerm answer(MockCall asked) {
        Object returned = asked.returned();
        if (asked.thrown() != null) {
            return SeedTerm.of(Sort.THROW, asked.thrown().getClass().getName(), "");
        }
        return IntStream.range(0, asked.arguments().size())
                .filter(i -> returned != null
                        && !ValueTerms.isLiteral(returned)
                        && asked.arguments().get(i) == returned)
                .mapToObj(i -> SeedTerm.of(Sort.ARGUMENT, "", Integer.toString(i)))
                .findFirst()
                .orElseGet(() -> terms.of(returned));
    }

    synchronized void end(OpenCall call, @Nullable Object result, boolean threw) {
        RecordedStep step = objects.step(call.term, List.copyOf(call.answers), call.reaches);
        keep(call.site, step);
        TrackedObject holder = null;
        boolean changedAny = false;
        for (Map.Entry<TrackedObject, Long> before : call.states.entrySet()) {
            TrackedObject operand = before.getKey();
            State state = states.of(operand.value);
            trackedIn(state).forEach(ValueTerms::acceptFields);
            boolean isReceiver =
                    call.site.hasReceiver && call.term.parts().get(0).equals(operand.term());
            boolean changed = state.hash() != before.getValue()
                    || (isReceiver && (result == operand.value || call.site.isVoid()) && holdsUnseenState(state))
                    || (operand.value instanceof Closeable
                            && ValueTerms.isOfJdk(operand.value)
                            && !call.site.isConstructor());
            if (changed && !threw) {
                operand.changedBy(step);
            }
            changedAny |= changed;
            holder = isReceiver && result != null && state.holds(result) ? operand : holder;
        }
        call.site.saw(changedAny || holder != null);
        call.answers.stream()
                .flatMap(each -> each.answer().flattened())
                .filter(term -> term.is(Sort.OBJECT))
                .forEach(term -> trackedIn(states.of(objects.named(term).value)).forEach(ValueTerms::acceptFields));
        if (result != null && objects.find(result) == null) {
            track(call.site, step, result, holder);
        }
    }

    /** Whether a command may have changed what was not looked into: a library's object, or a stream. */
    private boolean holdsUnseenState(State state) {
        return state.objects().stream()
                .anyMatch(value -> objects.find(value) == null
                        && !states.isOwn(value.getClass())
                        && !(value instanceof Collection || value instanceof Map || value instanceof Enum)
                        && !value.getClass().isArray());
    }

    private void keep(CallSite site, RecordedStep step) {
        int mostReaching = site.hasParameters() ? MOST_REACHING : MOST_OTHERS;
        boolean hasRoom = site.reaching < mostReaching || (!step.reaches() && site.others < MOST_OTHERS);
        Seed seed = (site.isWanted || step.reaches()) && hasRoom && seeds.size() < MOST_SEEDS
                ? SeedSlicer.slice(step, objects)
                : null;
        if (seed != null && seed.reaches() && site.reaching < mostReaching && seeds.add(seed)) {
            seeds.add(seed.withoutUndescribedSteps());
            site.reaching++;
        } else if (seed != null && !seed.reaches() && site.others < MOST_OTHERS && seeds.add(seed)) {
            site.others++;
        }
    }

    private void track(CallSite site, RecordedStep step, Object result, @Nullable TrackedObject holder) {
        if (site.isConstructor()) {
            // Otherwise it is a test's subclass, which no example could name.
            if (result.getClass().getName().equals(site.owner)) {
                terms.watchFields(objects.add(result, step), !site.hasParameters() && isCalledByLibrary());
            }
        } else if (ValueTerms.isOfJdk(result) && (result instanceof List || result instanceof Optional)) {
            trackElements(step, result);
        } else if (isWorthTracking(site, result)) {
            objects.add(result, step).holder = holder;
        }
    }

    /** A text counts only if it may be an id that the object made up, which another run of the call would not repeat. */
    private boolean isWorthTracking(CallSite site, Object result) {
        if (result instanceof String text) {
            return site.hasReceiver
                    && !site.hasParameters()
                    && !site.signature.startsWith("toString(")
                    && !isConstant(text);
        }
        return !ValueTerms.isLiteral(result)
                && !(result instanceof Enum
                        || result instanceof Class
                        || result.getClass().isArray())
                && !(ValueTerms.isOfJdk(result) && (result instanceof Collection || result instanceof Map));
    }

    @SuppressWarnings("ReferenceEquality") // A constant is the very string that is interned.
    private static boolean isConstant(String text) {
        return String.valueOf(text.toCharArray()).intern() == text;
    }

    /** A test takes what it needs out of a result with the JDK's methods, which are not seen. */
    private void trackElements(RecordedStep step, Object container) {
        List<?> elements = container instanceof Optional<?> optional
                ? optional.stream().toList()
                : ((List<?>) container).stream().limit(TRACKED_ELEMENTS).toList();
        for (int i = 0; i < elements.size(); i++) {
            Object element = elements.get(i);
            if (element != null
                    && states.isOwn(element.getClass())
                    && !(element instanceof Enum)
                    && objects.find(element) == null) {
                SeedTerm taken = container instanceof Optional
                        ? JdkTerms.call(Members.method(Optional.class, "get"), step.term())
                        : JdkTerms.call(Members.method(List.class, "get", int.class), step.term(), JdkTerms.literal(i));
                objects.add(element, objects.step(taken, step.answers(), step.reaches()));
            }
        }
    }

    private boolean isCalledByLibrary() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.map(StackWalker.StackFrame::getDeclaringClass)
                        .filter(type -> type.getClassLoader() != null
                                && !type.getPackageName().equals(CallRecorder.class.getPackageName())
                                && !states.isOwn(type))
                        .findFirst())
                .filter(caller -> !testClasses.contains(caller.getName()))
                .isPresent();
    }
}
