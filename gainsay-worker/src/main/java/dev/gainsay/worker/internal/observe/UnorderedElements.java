package dev.gainsay.worker.internal.observe;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Opaque;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.worker.internal.observe.AccessPath.Step;
import dev.gainsay.worker.internal.observe.AccessPath.Template;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks at objects in a collection that promises no order, where no position means the same on both sides.
 *
 * <p>Of a set of parcels, it sees all the weights, sorted, and all the names. It then sorts the parcels by both, which
 * gives each a position by which to look further into it.
 */
final class UnorderedElements {
    private static final Expr EACH = new Opaque("each", Object.class);
    private static final Accessor NAME = Accessor.of(Enum.class, "name");
    private static final int DEEPEST_TRAIT = 3;
    private static final int MOST_TRAITS = 16;

    /** Something that every element has, such as a weight, with its text for each. */
    private record Trait(AccessPath path, List<String> texts) {}

    private final Observer observer;
    private final Accessors accessors;
    private final Observer.Monitor monitor;
    private boolean metChange;

    UnorderedElements(Observer observer, Accessors accessors, Observer.Monitor monitor) {
        this.observer = observer;
        this.accessors = accessors;
        this.monitor = monitor;
    }

    /** With {@code lookedUp}, they are the entries of a map whose values are seen by their keys, and only those are left. */
    void lookAt(List<?> elements, Part part, boolean lookedUp) {
        List<Trait> traits = new ArrayList<>();
        metChange = false;
        AccessPath each = AccessPath.from(EACH, 0);
        if (lookedUp) {
            addTraits(Accessors.KEY, elements, each, traits, 0);
        } else {
            addTraits(elements, each, traits, 0);
            observer.putOff(() -> lookAtEach(elements, part));
        }
        traits.forEach(trait -> seeTexts(List.of(trait), trait.texts(), part));
    }

    private void lookAtEach(List<?> elements, Part part) {
        List<Trait> traits = new ArrayList<>();
        metChange = false;
        addTraits(elements, AccessPath.from(EACH, 0), traits, DEEPEST_TRAIT);
        observer.countElements(elements.size() * traits.size());
        traits.forEach(trait -> seeTexts(List.of(trait), trait.texts(), part));
        List<String> texts = IntStream.range(0, elements.size())
                .mapToObj(i ->
                        traits.stream().map(trait -> " " + trait.texts().get(i)).collect(Collectors.joining()))
                .toList();
        if (traits.size() > 1) {
            seeTexts(traits, texts, part);
        }
        if (traits.isEmpty() || Set.copyOf(texts).size() < texts.size()) {
            observer.cut();
            return;
        }
        List<Object> sorted = new ArrayList<>();
        IntStream.range(0, texts.size())
                .boxed()
                .sorted(Comparator.comparing(texts::get))
                .forEach(i -> sorted.add(elements.get(i)));
        Step step = (value, printer) -> stream(
                ".sorted(java.util.Comparator.comparing(each -> " + text(traits, printer) + "))", value, printer);
        observer.see(
                sorted, part.inner(null, part.route().then(step, Collection.class, key(traits) + 1), metChange, null));
    }

    private void seeTexts(List<Trait> traits, List<String> texts, Part part) {
        Step step = (value, printer) -> stream(".map(each -> " + text(traits, printer) + ").sorted()", value, printer);
        List<String> sorted = new ArrayList<>(texts);
        sorted.sort(null);
        observer.see(sorted, part.inner(null, part.route().then(step, Collection.class, key(traits)), metChange, null));
    }

    private static Expr stream(String operations, Expr collection, JavaPrinter printer) {
        return new Template("%s.stream()" + operations + ".toList()", List.class).around(collection, printer);
    }

    private static String text(List<Trait> traits, JavaPrinter printer) {
        return traits.stream()
                .map(trait -> printer.print(trait.path().follow(EACH, printer)))
                .collect(Collectors.joining(" + \" \" + ", "\"\" + ", ""));
    }

    private static long key(List<Trait> traits) {
        return traits.stream().mapToLong(trait -> trait.path().key()).reduce(0, (key, next) -> 31 * key + next);
    }

    /** Finds the traits of some values, calling getters on them to a depth of {@code getters}. */
    private void addTraits(List<?> values, AccessPath path, List<Trait> traits, int getters) {
        if (traits.size() >= MOST_TRAITS) {
            return;
        } else if (all(values, Map.Entry.class::isInstance)) {
            addTraits(Accessors.KEY, values, path, traits, getters);
            addTraits(Accessors.VALUE, values, path, traits, getters);
            return;
        } else if (all(values, value -> value instanceof Enum)) {
            addTraits(NAME, values, path, traits, 0);
            return;
        } else if (all(values, UnorderedElements::hasText)) {
            List<String> texts = applyToAll(String::valueOf, values).stream()
                    .map(String::valueOf)
                    .toList();
            if (texts.size() == values.size() && texts.stream().noneMatch(PlainValues::showsIdentity)) {
                traits.add(new Trait(path, texts));
            }
        }
        if (getters > 0 && all(values, value -> value != null && !(value instanceof Enum))) {
            sharedAccessors(values).forEach(accessor -> addTraits(accessor, values, path, traits, getters - 1));
        }
    }

    private void addTraits(Accessor accessor, List<?> holders, AccessPath path, List<Trait> traits, int getters) {
        List<?> values = applyToAll(accessor.look(), holders);
        if (!values.isEmpty()) {
            addTraits(values, accessor.from(path), traits, getters);
        }
    }

    private List<Accessor> sharedAccessors(List<?> values) {
        List<Class<?>> classes = values.stream()
                .<Class<?>>map(Object::getClass)
                .distinct()
                .sorted(Comparator.comparing(Class::getName))
                .toList();
        List<Accessor> shared = new ArrayList<>(accessors.of(classes.get(0)).accessors());
        shared.removeIf(accessor -> accessor.note() != null
                || accessor.key() == Accessors.TO_STRING.key()
                || !classes.stream()
                        .allMatch(type -> accessors.of(type).accessors().stream()
                                .anyMatch(other -> other.key() == accessor.key())));
        return shared;
    }

    /** Empty if the look fails for any of them. */
    private List<?> applyToAll(Accessor.Look<Object> look, List<?> values) {
        List<@Nullable Object> results = new ArrayList<>();
        for (Object value : values) {
            monitor.begin();
            try {
                results.add(look.at(value));
            } catch (Throwable refused) {
                monitor.abnormal(AccessPath.from(EACH, 0), null);
                monitor.begin();
                return List.of();
            }
            metChange |= monitor.metChange();
        }
        monitor.begin();
        return results;
    }

    private static boolean all(List<?> values, Predicate<@Nullable Object> test) {
        return values.stream().allMatch(test);
    }

    private static boolean hasText(@Nullable Object value) {
        return value == null
                || value instanceof Enum
                || (PlainValues.scalar(value) != PlainValues.NOT
                        && !value.getClass().isArray())
                || (value instanceof List<?> list && PlainValues.elements(list, 0) != null)
                || (Accessors.hasOwnToString(value.getClass()) && !(value instanceof Throwable));
    }
}
