package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.expr.NameGuesses.Lookup;
import dev.gainsay.worker.internal.scenario.SharedApi;
import dev.gainsay.worker.internal.scenario.Stubs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The distinct lookups that stubs have answered in one run, up to {@link StubLookup#MOST_KEPT}. */
final class LookupLog {
    private final Set<StubLookup> lookups = new LinkedHashSet<>();
    private final Map<Class<?>, List<String>> commands = new HashMap<>();
    private final Map<List<Object>, Optional<Lookup>> byMethod = new HashMap<>();
    private boolean writesKeys;

    /** With {@code writesKeys}, what is found from now on gets its {@link LookupKeys}. */
    void reset(boolean writesKeys) {
        this.writesKeys = writesKeys;
        lookups.clear();
        commands.clear();
    }

    /** Says whether a real collaborator could answer so: no store finds a null among its objects. */
    boolean note(Class<?> type, Answer answer, @Nullable Object[] arguments, @Nullable Object given) {
        if (answer.command()) {
            commands.computeIfAbsent(type, any -> new ArrayList<>())
                    .add(StubLookup.text(arguments.length == 0 ? null : arguments[0]));
            return true;
        }
        Lookup lookup = byMethod.computeIfAbsent(
                        List.of(type, answer.method()),
                        any -> Optional.ofNullable(NameGuesses.lookup(type, answer.method())))
                .orElse(null);
        if (lookup == null) {
            return true;
        } else if (writesKeys) {
            LookupKeys.write(lookup, arguments, given);
        }
        if (lookups.size() < StubLookup.MOST_KEPT) {
            lookups.add(StubLookup.of(
                    type, commands.getOrDefault(type, List.of()), answer.method(), lookup, arguments, given));
        }
        return !(Stubs.findsObjects(lookup, answer.method())
                && given instanceof Collection<?> all
                && SharedApi.isJdk(all.getClass())
                && all.stream().anyMatch(Objects::isNull));
    }

    List<StubLookup> all() {
        return List.copyOf(lookups);
    }
}
