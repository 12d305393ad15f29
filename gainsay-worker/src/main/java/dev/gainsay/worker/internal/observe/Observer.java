package dev.gainsay.worker.internal.observe;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.worker.internal.load.Linker;
import dev.gainsay.worker.internal.observe.AccessPath.Template;
import dev.gainsay.worker.internal.observe.Accessors.Accessor;
import dev.gainsay.worker.internal.observe.Observation.Form;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Spliterator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks into values on one side, the nearest parts first, until a budget of observations is spent. */
public final class Observer {
    private static final int MAX_VISITED = 12;
    /** Text that shows an identity hash or the name that the JVM gave a lambda. */
    private static final Pattern IDENTITY = Pattern.compile("[\\w;]@[0-9a-f]{5,8}\\b|\\$\\$Lambda");

    private static final Method SIZE = Members.method(Collection.class, "size");
    private static final Method MAP_SIZE = Members.method(Map.class, "size");
    private static final Method ENTRIES = Members.method(Map.class, "entrySet");
    private static final Template LENGTH = new Template("%s.length", int.class);
    private static final Template CONTENT = new Template("%s.orElse(null)", Object.class);
    private static final Template SORTED_TEXTS =
            new Template("%s.stream().map(java.util.Objects::toString).sorted().toList()", List.class);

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
    }

    private record Pending(Object value, AccessPath route, boolean tainted) {}

    private final Accessors accessors;
    private final Monitor monitor;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private List<Observation> observations = new ArrayList<>();
    private String trusted = "";

    public Observer(SharedApi api, Linker linker, Monitor monitor) {
        this.accessors = new Accessors(api, linker);
        this.monitor = monitor;
    }

    /** Starts on a new list of observations. Changed code in the method of the given name taints nothing: it is the subject. */
    public List<Observation> start(String subject) {
        observations = new ArrayList<>();
        trusted = subject;
        pending.clear();
        return observations;
    }

    /** Notes a value, and keeps its parts for {@link #finish}. */
    public Observation see(@Nullable Object value, AccessPath route, boolean tainted) {
        long hash;
        try {
            hash = value == null ? 0 : PlainValues.scalar(value);
        } catch (RuntimeException unusable) {
            // A serialisation library can make a String or a BigDecimal without running its constructor.
            return add(Observation.of(route, Kind.UNKNOWN, "it returns an object that no constructor made"), tainted);
        }
        if (value == null || hash != PlainValues.NOT) {
            boolean identity = value instanceof String text && route.depth() > 0 && showsIdentity(text);
            return add(
                    new Observation(
                            route.key(),
                            value == null ? Kind.NULL : identity ? Kind.UNKNOWN : Kind.VALUE,
                            hash,
                            Form.AS_IS,
                            "",
                            route),
                    tainted);
        } else if (value instanceof Enum || (value instanceof CharSequence && SharedApi.isJdk(value.getClass()))) {
            String text = value instanceof Enum<?> constant ? constant.name() : value.toString();
            return add(new Observation(route.key(), Kind.VALUE, PlainValues.text(text), Form.TEXT, "", route), tainted);
        }
        pending.add(new Pending(value, route, tainted));
        return add(new Observation(route.key(), Kind.OBJECT, 0, Form.OPAQUE, "", route), tainted);
    }

    private static boolean showsIdentity(String text) {
        return (text.indexOf('@') >= 0 || text.indexOf('$') >= 0)
                && IDENTITY.matcher(text).find();
    }

    /** Drops the parts that have not been looked into. */
    public void forget() {
        pending.clear();
    }

    public void finish(boolean thorough) {
        int budget = observations.size() + (thorough ? 160 : 30);
        while (!pending.isEmpty()) {
            Pending next = pending.remove();
            // What the scenario itself holds is always looked at, however much the parts before it had to show.
            int limit =
                    next.route().depth() == 0 ? Math.max(budget, observations.size() + (thorough ? 80 : 6)) : budget;
            if (observations.size() < limit && next.route().depth() <= (thorough ? 5 : 2)) {
                lookInto(next, limit);
            }
        }
    }

    private void lookInto(Pending object, int limit) {
        Object value = object.value();
        if (value instanceof Collection
                || value instanceof Map
                || value instanceof Object[]
                || value instanceof Optional) {
            monitor.begin();
            int first = observations.size();
            try {
                lookIntoContainer(object);
            } catch (Throwable thrown) {
                // No example could read the container either.
                observations.subList(first, observations.size()).clear();
            }
            boolean spoilt = monitor.abnormal(object.route(), null) != null;
            if (spoilt) {
                observations.subList(first, observations.size()).clear();
            } else if (monitor.metChange() && accessors.isNamed(value.getClass())) {
                observations.subList(first, observations.size()).forEach(observation -> observation.tainted = true);
            } else if (!object.tainted()) {
                monitor.credit();
            }
        }
        for (Accessor accessor : value instanceof Object[] ? List.<Accessor>of() : accessors.of(value.getClass())) {
            if (observations.size() >= limit) {
                return;
            }
            look(object, accessor);
        }
    }

    private void look(Pending object, Accessor accessor) {
        AccessPath route = object.route().then(accessor.step(), accessor.view(), accessor.key());
        Object seen = null;
        Throwable thrown = null;
        monitor.begin();
        try {
            seen = accessor.look().at(object.value());
        } catch (Throwable e) {
            thrown = e instanceof InvocationTargetException wrapper ? wrapper.getTargetException() : e;
        }
        Observation abnormal = monitor.abnormal(route, thrown);
        boolean tainted = object.tainted()
                || (accessor.own()
                        && monitor.metChange()
                        && !(accessor.step() instanceof Member member
                                && member.getName().equals(trusted)));
        if (!tainted) {
            monitor.credit();
        }
        if (abnormal == null && seen != object.value()) {
            see(seen, route, tainted).note = accessor.note();
        } else if (abnormal != null && abnormal.kind == Kind.THROWN) {
            add(abnormal, tainted);
        }
    }

    private void lookIntoContainer(Pending object) {
        Object value = object.value();
        AccessPath route = object.route();
        Collection<?> parts = Objects.requireNonNull(PlainValues.parts(value));
        int size = value instanceof Map<?, ?> map ? map.size() : parts.size();
        boolean jdk = SharedApi.isJdk(value.getClass()) || value instanceof Object[];
        List<?> elements = size < 0 || size > PlainValues.MAX_ELEMENTS ? null : copy(value, parts, jdk);
        long[] hashes = elements == null ? null : PlainValues.elements(elements, 0);
        boolean ordered = elements != null
                && (parts instanceof List
                        || value instanceof EnumMap
                        || parts.spliterator().hasCharacteristics(Spliterator.ORDERED));
        if (hashes != null) {
            Form form = jdk ? Form.AS_IS : value instanceof Map ? Form.MAP : Form.LIST;
            add(new Observation(route.key() + 1, Kind.VALUE, hashes[0], form, "", route), object.tainted());
            add(new Observation(route.key() + 2, Kind.VALUE, hashes[1], form, "", route), object.tainted()).note =
                    ordered ? null : Note.ORDER;
        }
        if (value instanceof Optional<?> optional) {
            see(optional.orElse(null), route.then(CONTENT, Optional.class, 2), object.tainted());
            return;
        }
        see(
                size,
                value instanceof Object[]
                        ? route.then(LENGTH, Object[].class, 3)
                        : value instanceof Map
                                ? route.then(MAP_SIZE, Map.class, 4)
                                : route.then(SIZE, Collection.class, 5),
                object.tainted());
        // Also where the whole has been seen: one entry, such as a time, may keep that from replaying.
        if (value instanceof Map && elements != null && (hashes == null || elements.size() <= MAX_VISITED)) {
            lookUpValues(object, elements);
        }
        if (hashes == null && elements != null) {
            lookAtElements(object, elements, ordered);
        }
    }

    /** The entries of a map that is not the JDK's may be reused or live, so they are read at once. */
    private static List<?> copy(Object container, Collection<?> parts, boolean jdk) {
        if (jdk && parts instanceof List<?> list) {
            return list;
        }
        List<Object> copy = new ArrayList<>();
        for (Iterator<?> each = parts.iterator(); each.hasNext() && copy.size() <= PlainValues.MAX_ELEMENTS; ) {
            Object part = each.next();
            copy.add(container instanceof Map ? new AbstractMap.SimpleEntry<>((Map.Entry<?, ?>) part) : part);
        }
        return copy;
    }

    private void lookUpValues(Pending object, List<?> elements) {
        AccessPath route = object.route();
        if (elements.stream()
                .map(entry -> ((Map.Entry<?, ?>) entry).getKey())
                .allMatch(key -> key instanceof String || key instanceof Integer || key instanceof Long)) {
            for (Object element : elements.subList(0, Math.min(elements.size(), MAX_VISITED))) {
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) element;
                see(
                        entry.getValue(),
                        route.then(
                                new AccessPath.Lookup(entry.getKey()),
                                Map.class,
                                entry.getKey().hashCode() + 6),
                        object.tainted());
            }
        }
    }

    private void lookAtElements(Pending object, List<?> elements, boolean ordered) {
        Object value = object.value();
        AccessPath route = object.route();
        AccessPath items = value instanceof Map ? route.then(ENTRIES, Map.class, 7) : route;
        Class<?> view =
                value instanceof Object[] ? Object[].class : value instanceof List ? List.class : Collection.class;
        if (ordered || elements.size() == 1) {
            for (int i = 0; i < Math.min(elements.size(), MAX_VISITED); i++) {
                see(elements.get(i), items.then(i, view, view.getName().hashCode() + i), object.tainted());
            }
        } else if (elements.stream().allMatch(Observer::isTellable)) {
            List<String> texts =
                    elements.stream().map(Objects::toString).sorted().toList();
            if (texts.stream().noneMatch(Observer::showsIdentity)) {
                see(texts, items.then(SORTED_TEXTS, Collection.class, 8), object.tainted() || monitor.metChange());
            }
        }
    }

    private static boolean isTellable(@Nullable Object value) {
        return value instanceof Map.Entry<?, ?> entry
                ? isTellable(entry.getKey()) && isTellable(entry.getValue())
                : value == null
                        || value instanceof Enum
                        || PlainValues.scalar(value) != PlainValues.NOT
                        || Accessors.hasOwnToString(value.getClass());
    }

    private Observation add(Observation observation, boolean tainted) {
        observation.tainted = tainted;
        observations.add(observation);
        return observation;
    }
}
