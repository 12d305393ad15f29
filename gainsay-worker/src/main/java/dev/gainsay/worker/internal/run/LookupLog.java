package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.expr.NameGuesses.Lookup;
import dev.gainsay.worker.internal.scenario.RequestLine;
import dev.gainsay.worker.internal.scenario.SharedApi;
import dev.gainsay.worker.internal.scenario.StubAnswers;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The distinct lookups that stubs have answered in one call, up to {@link StubLookup#MOST_KEPT}. */
final class LookupLog {
    private final Set<StubLookup> lookups = new LinkedHashSet<>();
    private final Map<Class<?>, List<Command>> commands = new HashMap<>();
    private final Map<List<Object>, Optional<Lookup>> byMethod = new HashMap<>();
    private @Nullable SharedApi api;
    private boolean writesKeys;
    private boolean later;

    /** A command, by the text of its first argument. If it is {@code keyed}, it changes only what lies under that. */
    private record Command(String argument, boolean keyed) {}

    /** With {@code writesKeys}, what is found from now on gets its {@link LookupKeys}. */
    void reset(SharedApi api, boolean writesKeys) {
        this.api = api;
        this.writesKeys = writesKeys;
        startCall();
    }

    void startCall() {
        lookups.clear();
        commands.clear();
        later = false;
    }

    /** Says that other methods will run from now on, and not only what the call has left in its result. */
    void startOtherMethods() {
        later = true;
    }

    boolean isSetting(Class<?> type, Method method) {
        return StubAnswers.isSetting(Objects.requireNonNull(api), type, method);
    }

    /** Says whether a real collaborator could answer so. */
    boolean note(Class<?> type, Answer answer, @Nullable Object[] arguments, @Nullable Object given) {
        Method method = answer.method();
        if (answer.command()) {
            commands.computeIfAbsent(type, any -> new ArrayList<>())
                    .add(new Command(
                            ArgumentTexts.of(arguments.length == 0 ? null : arguments[0]),
                            arguments.length > 1 && isSetting(type, method)));
            return true;
        }
        Lookup lookup = byMethod.computeIfAbsent(List.of(type, method), any -> lookup(type, method))
                .orElse(null);
        if (lookup == null) {
            return true;
        } else if (lookups.size() < StubLookup.MOST_KEPT) {
            List<String> passed = Stream.of(arguments).map(ArgumentTexts::of).toList();
            lookups.add(StubLookup.of(type, bearingOn(type, method, passed), method, lookup, passed, later, given));
        }
        if (!StubAnswers.findsObjects(lookup, method)) {
            return true;
        }
        Collection<?> found = found(given);
        return (!(given instanceof Iterable) || canBeFound(found, arguments))
                && (!writesKeys || LookupKeys.write(lookup, arguments, found));
    }

    /** The first arguments of the commands so far that may have changed the answer to a question. */
    private List<String> bearingOn(Class<?> type, Method question, List<String> arguments) {
        return (RequestLine.answers(question) ? List.<Command>of() : commands.getOrDefault(type, List.of()))
                .stream()
                        .filter(command ->
                                !command.keyed || arguments.isEmpty() || command.argument.equals(arguments.get(0)))
                        .map(Command::argument)
                        .toList();
    }

    /** Any question counts if its answer may depend on its arguments in ways that a stub's does not. */
    private static Optional<Lookup> lookup(Class<?> type, Method method) {
        boolean asks = method.getParameterCount() > 0
                && method.getReturnType() != void.class
                && !SharedApi.isJdk(type)
                && !NameGuesses.isLogging(type, method);
        return Optional.ofNullable(NameGuesses.lookup(type, method))
                .or(() -> asks ? Optional.of(new Lookup(Lookup.Result.OTHER, List.of(), false)) : Optional.empty());
    }

    /** What a container of the JDK's or a library's holds, and else the answer itself. */
    private Collection<?> found(@Nullable Object answer) {
        if (answer instanceof Optional<?> optional) {
            return optional.stream().toList();
        } else if (answer instanceof Collection<?> all && SharedApi.isJdk(all.getClass())) {
            return all;
        } else if (answer instanceof Iterable<?> all && isOfLibrary(all.getClass())) {
            return StreamSupport.stream(all.spliterator(), false).toList();
        }
        return Stream.ofNullable(answer).toList();
    }

    private boolean isOfLibrary(Class<?> type) {
        return Objects.requireNonNull(api).isOfLibrary(type) && !Proxy.isProxyClass(type) && !type.isSynthetic();
    }

    /** No store finds a null, one object twice, or anything for an empty list of keys. */
    private static boolean canBeFound(Collection<?> all, @Nullable Object[] arguments) {
        if (all.isEmpty()) {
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
