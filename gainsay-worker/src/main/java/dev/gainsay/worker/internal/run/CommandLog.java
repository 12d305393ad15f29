package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.Expr.Throw;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.expr.NameGuesses.StoreCommand;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the commands that stubs receive into a scenario's list, each as its name and its arguments. */
final class CommandLog {
    /** Of one call, so many arguments are watched for changes. */
    private static final int MOST_WATCHED = 64;

    /** An argument, with its {@link ArgumentTexts} when it was passed. */
    private record Passed(String command, @Nullable Object argument, String text) {}

    /** What each of the settings at the end of the list has set. */
    private final List<String> slots = new ArrayList<>();

    private final List<Passed> passed = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private List<Object> written = new ArrayList<>();
    private @Nullable String refused;
    private boolean normalises;
    private boolean inCall;
    private StubCommands ofCall = StubCommands.NONE;

    /**
     * Starts another run. With {@code normalises}, commands that leave a real collaborator in one state give one list:
     * neighbouring settings are sorted, and a store's commands are written for one object at a time, by its id. What
     * comes before the call is left out.
     */
    void reset(boolean normalises) {
        this.normalises = normalises;
        written = new ArrayList<>();
        slots.clear();
        inCall = false;
        ofCall = StubCommands.NONE;
    }

    void startCall() {
        if (normalises) {
            written.clear();
            slots.clear();
        }
        passed.clear();
        names.clear();
        refused = null;
        inCall = true;
    }

    /** How many settings were made before a call tripped over a null says only in which order they come. */
    void endCall(boolean trippedOverNull) {
        if (trippedOverNull) {
            written.subList(written.size() - slots.size(), written.size()).clear();
            slots.clear();
        }
        inCall = false;
        if (!names.isEmpty()) {
            ofCall = new StubCommands(
                    Set.copyOf(names),
                    refused,
                    passed.stream().mapToLong(each -> each.text.hashCode()).sum(),
                    passed.stream()
                            .filter(each -> !each.text.equals(ArgumentTexts.of(each.argument)))
                            .map(Passed::command)
                            .findFirst()
                            .orElse(null));
        }
    }

    StubCommands ofCall() {
        return ofCall;
    }

    void add(List<Object> log, Class<?> type, Answer answer, boolean setting, @Nullable Object[] arguments) {
        written = log;
        String method = answer.method().getName();
        String name = String.valueOf(answer.notedAs());
        StoreCommand command = NameGuesses.storeCommand(method);
        names.add(method);
        refused = command != null && answer.value() instanceof Throw ? method : refused;
        if (normalises && setting && !setsSeveral(arguments)) {
            insertSetting(type, name, method, arguments);
            return;
        }
        slots.clear();
        Collection<?> objects =
                normalises && command != null && arguments.length == 1 ? objects(command, arguments[0]) : null;
        String collaborator = type.getSimpleName() + ".";
        if (command == null || objects == null) {
            log.add(entry(normalises && command != null ? collaborator + method : name, arguments));
            return;
        }
        for (Object each : objects) {
            boolean deletes = command.verb().equals("delete") && !command.byId();
            Object id = deletes && each != null ? LookupKeys.idOf(each) : null;
            log.add(entry(collaborator + command.verb(), new Object[] {id == null ? each : id}));
        }
        if (command.flushes()) {
            log.add(entry(collaborator + "flush", new Object[0]));
        }
    }

    /** A value with parameters, as {@code text/csv;charset=UTF-8}, sets what other settings do too. */
    private static boolean setsSeveral(@Nullable Object[] arguments) {
        return arguments.length == 1 && arguments[0] instanceof String text && text.contains("=");
    }

    /**
     * Settings of one thing keep their order, however they name it: {@code setInt(1, …)} and {@code setString(1, …)}, or
     * {@code setContentType} and {@code setHeader("content-type", …)}.
     */
    private void insertSetting(Class<?> type, String name, String method, @Nullable Object[] arguments) {
        boolean keyed = arguments.length > 1 || !method.startsWith("set");
        String thing = keyed ? ArgumentTexts.of(arguments[0]) : method.substring("set".length());
        String slot = type.getName() + " " + thing.replace("-", "").toLowerCase(Locale.ROOT);
        int place = slots.size();
        while (place > 0 && slots.get(place - 1).compareTo(slot) > 0) {
            place--;
        }
        written.add(written.size() - slots.size() + place, entry(name, arguments));
        slots.add(place, slot);
    }

    /** Null if it would take the code's own methods to tell. */
    private static @Nullable Collection<?> objects(StoreCommand command, @Nullable Object given) {
        if (!command.ofMany()) {
            return Collections.singleton(given);
        }
        return given instanceof Collection<?> all && SharedApi.isJdk(all.getClass()) ? all : null;
    }

    private List<@Nullable Object> entry(String name, @Nullable Object[] arguments) {
        for (int i = 0; inCall && i < arguments.length && passed.size() < MOST_WATCHED; i++) {
            passed.add(new Passed(name, arguments[i], ArgumentTexts.of(arguments[i])));
        }
        List<@Nullable Object> entry = new ArrayList<>(List.of(name));
        Collections.addAll(entry, arguments);
        return entry;
    }
}
