package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.expr.NameGuesses.Lookup;
import dev.gainsay.worker.internal.scenario.SharedApi;
import dev.gainsay.worker.internal.scenario.Stubs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The distinct lookups that stubs have answered in one call, up to {@link StubLookup#MOST_KEPT}. */
final class LookupLog {
    private final Set<StubLookup> lookups = new LinkedHashSet<>();
    private final Map<Class<?>, List<String>> commands = new HashMap<>();
    private final Map<List<Object>, Optional<Lookup>> byMethod = new HashMap<>();
    private Function<@Nullable Object, String> texts = String::valueOf;
    private boolean writesKeys;

    /** With {@code writesKeys}, what is found from now on gets its {@link LookupKeys}. */
    void reset(SharedApi api, boolean writesKeys) {
        this.texts = value -> ArgumentTexts.of(value, api);
        this.writesKeys = writesKeys;
        startCall();
    }

    /** What was asked while preparing is the business of the methods that asked it. */
    void startCall() {
        lookups.clear();
        commands.clear();
    }

    /** Says whether a real collaborator could answer so. */
    boolean note(Class<?> type, Answer answer, @Nullable Object[] arguments, @Nullable Object given) {
        if (answer.command()) {
            commands.computeIfAbsent(type, any -> new ArrayList<>())
                    .add(texts.apply(arguments.length == 0 ? null : arguments[0]));
            return true;
        }
        Lookup lookup = byMethod.computeIfAbsent(
                        List.of(type, answer.method()),
                        any -> Optional.ofNullable(NameGuesses.lookup(type, answer.method())))
                .orElse(null);
        if (lookup == null) {
            return true;
        } else if (lookups.size() < StubLookup.MOST_KEPT) {
            List<String> passed = Stream.of(arguments).map(texts).toList();
            lookups.add(StubLookup.of(
                    type, commands.getOrDefault(type, List.of()), answer.method(), lookup, passed, given));
        }
        return !Stubs.findsObjects(lookup, answer.method())
                || (canBeFound(given, arguments) && (!writesKeys || LookupKeys.write(lookup, arguments, given)));
    }

    /** No store finds a null, one object twice, or anything for an empty list of keys. */
    private static boolean canBeFound(@Nullable Object given, @Nullable Object[] arguments) {
        if (!(given instanceof Collection<?> all) || !SharedApi.isJdk(all.getClass()) || all.isEmpty()) {
            return true;
        }
        boolean noKeys = arguments.length == 1
                && arguments[0] instanceof Collection<?> keys
                && SharedApi.isJdk(keys.getClass())
                && keys.isEmpty();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return !noKeys
                && all.stream()
                        .allMatch(each -> each != null
                                && (SharedApi.isJdk(each.getClass()) || each instanceof Enum || seen.add(each)));
    }

    List<StubLookup> all() {
        return List.copyOf(lookups);
    }
}
