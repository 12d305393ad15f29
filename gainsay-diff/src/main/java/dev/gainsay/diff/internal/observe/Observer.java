package dev.gainsay.diff.internal.observe;

import dev.gainsay.diff.internal.load.Linker;
import dev.gainsay.diff.internal.observe.Lenses.Lens;
import dev.gainsay.diff.internal.observe.Route.Template;
import dev.gainsay.diff.internal.observe.Sight.Form;
import dev.gainsay.diff.internal.observe.Sight.Kind;
import dev.gainsay.diff.internal.observe.Sight.Note;
import dev.gainsay.diff.internal.scenario.Api;
import dev.gainsay.internal.expr.Members;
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

/** Looks into values on one side, the nearest parts first, until a budget of sights is spent. */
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
    public interface Watchman {
        /** Called before some of the side's code runs. */
        void begin();

        /** Whether changed code has run since. */
        boolean metChange();

        /** Says that the changed code that has run since belongs to the call: it is in a lambda that the call returned, say. */
        void credit();

        /** How the code ended, if not by returning. */
        @Nullable
        Sight mishap(Route route, @Nullable Throwable thrown);
    }

    private record Pending(Object value, Route route, boolean tainted) {}

    private final Lenses lenses;
    private final Watchman watchman;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private List<Sight> sights = new ArrayList<>();
    private String trusted = "";

    public Observer(Api api, Linker linker, Watchman watchman) {
        this.lenses = new Lenses(api, linker);
        this.watchman = watchman;
    }

    /** Starts on a new list of sights. Changed code in the method of the given name taints nothing: it is the subject. */
    public void start(List<Sight> into, String subject) {
        sights = into;
        trusted = subject;
        pending.clear();
    }

    /** Notes a value, and keeps its parts for {@link #finish}. */
    public Sight see(@Nullable Object value, Route route, boolean tainted) {
        long hash;
        try {
            hash = value == null ? 0 : Plain.scalar(value);
        } catch (RuntimeException unusable) {
            // A serialisation library can make a String or a BigDecimal without running its constructor.
            return add(Sight.of(route, Kind.UNKNOWN, "it returns an object that no constructor made"), tainted);
        }
        if (value == null || hash != Plain.NOT) {
            boolean identity = value instanceof String text && route.depth() > 0 && showsIdentity(text);
            return add(
                    new Sight(
                            route.key(),
                            value == null ? Kind.NULL : identity ? Kind.UNKNOWN : Kind.VALUE,
                            hash,
                            Form.AS_IS,
                            "",
                            route),
                    tainted);
        } else if (value instanceof Enum || (value instanceof CharSequence && Api.isJdk(value.getClass()))) {
            String text = value instanceof Enum<?> constant ? constant.name() : value.toString();
            return add(new Sight(route.key(), Kind.VALUE, Plain.text(text), Form.TEXT, "", route), tainted);
        }
        pending.add(new Pending(value, route, tainted));
        return add(new Sight(route.key(), Kind.OBJECT, 0, Form.OPAQUE, "", route), tainted);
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
        int budget = sights.size() + (thorough ? 160 : 30);
        while (!pending.isEmpty()) {
            Pending next = pending.remove();
            // What the scenario itself holds is always looked at, however much the parts before it had to show.
            int limit = next.route().depth() == 0 ? Math.max(budget, sights.size() + (thorough ? 80 : 6)) : budget;
            if (sights.size() < limit && next.route().depth() <= (thorough ? 5 : 2)) {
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
            watchman.begin();
            int first = sights.size();
            try {
                lookIntoContainer(object);
            } catch (Throwable thrown) {
                // No example could read the container either.
                sights.subList(first, sights.size()).clear();
            }
            boolean spoilt = watchman.mishap(object.route(), null) != null;
            if (spoilt) {
                sights.subList(first, sights.size()).clear();
            } else if (watchman.metChange() && lenses.isNamed(value.getClass())) {
                sights.subList(first, sights.size()).forEach(sight -> sight.tainted = true);
            } else if (!object.tainted()) {
                watchman.credit();
            }
        }
        for (Lens lens : value instanceof Object[] ? List.<Lens>of() : lenses.of(value.getClass())) {
            if (sights.size() >= limit) {
                return;
            }
            look(object, lens);
        }
    }

    private void look(Pending object, Lens lens) {
        Route route = object.route().then(lens.step(), lens.view(), lens.key());
        Object seen = null;
        Throwable thrown = null;
        watchman.begin();
        try {
            seen = lens.look().at(object.value());
        } catch (Throwable e) {
            thrown = e instanceof InvocationTargetException wrapper ? wrapper.getTargetException() : e;
        }
        Sight mishap = watchman.mishap(route, thrown);
        boolean tainted = object.tainted()
                || (lens.own()
                        && watchman.metChange()
                        && !(lens.step() instanceof Member member
                                && member.getName().equals(trusted)));
        if (!tainted) {
            watchman.credit();
        }
        if (mishap == null && seen != object.value()) {
            see(seen, route, tainted).note = lens.note();
        } else if (mishap != null && mishap.kind == Kind.THROWN) {
            add(mishap, tainted);
        }
    }

    private void lookIntoContainer(Pending object) {
        Object value = object.value();
        Route route = object.route();
        Collection<?> parts = Objects.requireNonNull(Plain.parts(value));
        int size = value instanceof Map<?, ?> map ? map.size() : parts.size();
        boolean jdk = Api.isJdk(value.getClass()) || value instanceof Object[];
        List<?> elements = size < 0 || size > Plain.MAX_ELEMENTS ? null : copy(value, parts, jdk);
        long[] hashes = elements == null ? null : Plain.elements(elements, 0);
        boolean ordered = elements != null
                && (parts instanceof List
                        || value instanceof EnumMap
                        || parts.spliterator().hasCharacteristics(Spliterator.ORDERED));
        if (hashes != null) {
            Form form = jdk ? Form.AS_IS : value instanceof Map ? Form.MAP : Form.LIST;
            add(new Sight(route.key() + 1, Kind.VALUE, hashes[0], form, "", route), object.tainted());
            add(new Sight(route.key() + 2, Kind.VALUE, hashes[1], form, "", route), object.tainted()).note =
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
        for (Iterator<?> each = parts.iterator(); each.hasNext() && copy.size() <= Plain.MAX_ELEMENTS; ) {
            Object part = each.next();
            copy.add(container instanceof Map ? new AbstractMap.SimpleEntry<>((Map.Entry<?, ?>) part) : part);
        }
        return copy;
    }

    private void lookUpValues(Pending object, List<?> elements) {
        Route route = object.route();
        if (elements.stream()
                .map(entry -> ((Map.Entry<?, ?>) entry).getKey())
                .allMatch(key -> key instanceof String || key instanceof Integer || key instanceof Long)) {
            for (Object element : elements.subList(0, Math.min(elements.size(), MAX_VISITED))) {
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) element;
                see(
                        entry.getValue(),
                        route.then(
                                new Route.Lookup(entry.getKey()),
                                Map.class,
                                entry.getKey().hashCode() + 6),
                        object.tainted());
            }
        }
    }

    private void lookAtElements(Pending object, List<?> elements, boolean ordered) {
        Object value = object.value();
        Route route = object.route();
        Route items = value instanceof Map ? route.then(ENTRIES, Map.class, 7) : route;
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
                see(texts, items.then(SORTED_TEXTS, Collection.class, 8), object.tainted() || watchman.metChange());
            }
        }
    }

    private static boolean isTellable(@Nullable Object value) {
        return value instanceof Map.Entry<?, ?> entry
                ? isTellable(entry.getKey()) && isTellable(entry.getValue())
                : value == null
                        || value instanceof Enum
                        || Plain.scalar(value) != Plain.NOT
                        || Lenses.hasOwnToString(value.getClass());
    }

    private Sight add(Sight sight, boolean tainted) {
        sight.tainted = tainted;
        sights.add(sight);
        return sight;
    }
}
