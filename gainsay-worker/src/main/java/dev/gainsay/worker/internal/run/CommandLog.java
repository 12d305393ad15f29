package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.expr.NameGuesses.StoreCommand;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the commands that stubs receive into a scenario's list, each as its name and its arguments. */
final class CommandLog {
    /** What each of the settings at the end of the list has set. */
    private final List<String> slots = new ArrayList<>();

    private List<Object> written = new ArrayList<>();
    private boolean normalises;

    /**
     * Starts another run. With {@code normalises}, commands that leave a real collaborator in one state give one list:
     * neighbouring settings are sorted, and a store's commands are written for one object at a time, by its id.
     */
    void reset(boolean normalises) {
        this.normalises = normalises;
        slots.clear();
    }

    void add(List<Object> log, Class<?> collaborator, String name, @Nullable Object[] arguments) {
        written = log;
        String slot = normalises ? slot(collaborator, name, arguments) : null;
        if (slot != null) {
            int place = slots.size();
            while (place > 0 && slots.get(place - 1).compareTo(slot) > 0) {
                place--;
            }
            log.add(log.size() - slots.size() + place, entry(name, arguments));
            slots.add(place, slot);
            return;
        }
        slots.clear();
        StoreCommand command = normalises && arguments.length == 1 ? NameGuesses.storeCommand(name) : null;
        Collection<?> objects = command == null ? null : objects(command, arguments[0]);
        if (command == null || objects == null) {
            log.add(entry(name, arguments));
            return;
        }
        for (Object each : objects) {
            Object id =
                    command.verb().equals("delete") && !command.byId() && each != null ? LookupKeys.idOf(each) : null;
            log.add(entry(command.verb(), new Object[] {id == null ? each : id}));
        }
        if (command.flushes()) {
            log.add(entry("flush", new Object[0]));
        }
    }

    /** Null if it would take the code's own methods to tell. */
    private static @Nullable Collection<?> objects(StoreCommand command, @Nullable Object given) {
        if (!command.ofMany()) {
            return Collections.singleton(given);
        }
        return given instanceof Collection<?> all && SharedApi.isJdk(all.getClass()) ? all : null;
    }

    /** How many settings were made before a call tripped over a null says only in which order they come. */
    void dropLastSettings() {
        written.subList(written.size() - slots.size(), written.size()).clear();
        slots.clear();
    }

    /** Null if the command is no setting. {@code setInt(1, …)} and {@code setString(1, …)} set the same. */
    private static @Nullable String slot(Class<?> collaborator, String name, @Nullable Object[] arguments) {
        if (!NameGuesses.isSetting(name, arguments.length)) {
            return null;
        }
        Object key = arguments.length == 1 ? name : arguments[0];
        return key instanceof String || key instanceof Integer || key instanceof Long
                ? collaborator.getName() + " " + key
                : null;
    }

    private static List<@Nullable Object> entry(String name, @Nullable Object[] arguments) {
        List<@Nullable Object> entry = new ArrayList<>(List.of(name));
        Collections.addAll(entry, arguments);
        return entry;
    }
}
