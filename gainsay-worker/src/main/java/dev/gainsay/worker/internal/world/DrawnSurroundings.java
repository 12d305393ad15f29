package dev.gainsay.worker.internal.world;

import dev.gainsay.agent.internal.hook.FileCall;
import dev.gainsay.agent.internal.simulation.FileState;
import dev.gainsay.agent.internal.simulation.SimulatedClock;
import dev.gainsay.agent.internal.simulation.Surroundings;
import dev.gainsay.agent.internal.simulation.SurroundingsUse;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Members;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The surroundings of one scenario. They start with no file and no setting. When its runs have asked for some, the
 * facts that were drawn for those are {@linkplain #grow added}, and the scenario runs again. So every run has definite
 * surroundings, which are the same for both sides and can be printed.
 */
public final class DrawnSurroundings {
    private static final Method SLEEP = Members.method(Thread.class, "sleep", long.class);

    /** What is drawn for the file or setting at one place among those that were asked for. */
    private record Pending<T>(int place, T value) {}

    /** The names of one sort that have been asked for, and the facts that wait for theirs. */
    private static final class Requests<T> {
        final List<String> names = new ArrayList<>();
        final List<Pending<T>> pending = new ArrayList<>();

        void add(Set<String> asked) {
            for (String name : asked) {
                if (!names.contains(name)) {
                    names.add(name);
                }
            }
        }

        void answer(BiConsumer<String, T> give) {
            pending.removeIf(fact -> {
                if (fact.place() < names.size()) {
                    give.accept(names.get(fact.place()), fact.value());
                }
                return fact.place() < names.size();
            });
        }
    }

    /** Most scenarios have no facts and ask for nothing, so this is made only when needed. */
    private static final class Details {
        final Requests<Map<String, FileState>> files = new Requests<>();
        final Requests<String> env = new Requests<>();
        final Requests<String> properties = new Requests<>();
        /** Each value is for the file at a place of its own. */
        final Requests<Pending<String>> keys = new Requests<>();

        final List<Pending<Long>> pauses = new ArrayList<>();
        final Set<Aspect> used = EnumSet.noneOf(Aspect.class);

        int mostNames() {
            return Math.max(
                    Math.max(files.names.size(), keys.names.size()),
                    Math.max(env.names.size(), properties.names.size()));
        }
    }

    private final SurroundingsPlan plan;
    private Surroundings given = Surroundings.EMPTY;
    private @Nullable Details details;
    private boolean newClasses;

    DrawnSurroundings(SurroundingsPlan plan) {
        this.plan = plan;
    }

    private Details details() {
        if (details == null) {
            details = new Details();
        }
        return details;
    }

    public Surroundings given() {
        return given;
    }

    /** For a side in another JVM, which is told how far the surroundings have grown. */
    public void give(Surroundings grown) {
        given = grown;
    }

    public void reseed(long seed) {
        given = given.withSeed(seed);
    }

    /** Whether each run loads its classes anew, so that their static initialisers meet these surroundings. */
    public boolean hasNewClasses() {
        return newClasses;
    }

    /** Whether a search has the time to run this. */
    public boolean isAffordable() {
        return !newClasses || plan.affordsReloading();
    }

    /** The keys of {@code entries} are added to the name that was asked for. */
    void file(int place, Map<String, FileState> entries) {
        details().files.pending.add(new Pending<>(place, entries));
    }

    /** A line {@code key=value} at the end of a file, which is empty unless another fact fills it. */
    void key(int place, int placeOfFile, String value) {
        file(placeOfFile, Map.of("", FileState.filled(0)));
        details().keys.pending.add(new Pending<>(place, new Pending<>(placeOfFile, value)));
    }

    void variable(int place, String value) {
        details().env.pending.add(new Pending<>(place, value));
    }

    void property(int place, String value) {
        details().properties.pending.add(new Pending<>(place, value));
    }

    void pause(int place, long millis) {
        details().pauses.add(new Pending<>(place, millis));
    }

    void start(long millis) {
        given = given.withClock(millis, 0);
    }

    void useNewClasses() {
        newClasses = true;
    }

    public boolean hasPauses() {
        return details != null && !details.pauses.isEmpty();
    }

    /**
     * Puts the pauses among a scenario's statements. The first place is right before the call, the second is before the
     * last call that follows it, and the others lie ever further back.
     *
     * @param objects those that are made for the call, after the preparations
     */
    public void insertPauses(List<Expr> preparations, List<Local> objects, List<Call> followUps) {
        List<List<Expr>> earlier = new ArrayList<>(List.of(preparations));
        objects.forEach(object -> earlier.add(object.steps()));
        for (Pending<Long> pause : details().pauses) {
            Call sleep = Call.of(SLEEP, new Literal(pause.value(), long.class));
            if (pause.place() == 1 && !followUps.isEmpty()) {
                followUps.add(followUps.size() - 1, sleep);
                continue;
            }
            int back = Math.max(0, pause.place() - 1);
            int list = earlier.size() - 1;
            while (list > 0 && back > earlier.get(list).size()) {
                back -= earlier.get(list--).size() + 1;
            }
            earlier.get(list).add(Math.max(0, earlier.get(list).size() - back), sleep);
        }
    }

    /** What is really called for a member of the JDK that a scenario names. */
    public static Member standIn(Member member) {
        return member.equals(SLEEP) ? Members.method(SimulatedClock.class, "pause", long.class) : member;
    }

    /** Notes what a run has used, and how many classes it loaded. */
    public void saw(SurroundingsUse use, int classesLoaded) {
        if (!use.aspects().isEmpty()) {
            Details known = details();
            known.used.addAll(use.aspects());
            known.files.add(use.missingFiles());
            known.keys.add(use.keys());
            known.env.add(use.env());
            known.properties.add(use.properties());
        }
        if (newClasses) {
            plan.spendOnReloading(classesLoaded);
        }
    }

    /** Says that some static initialiser on a side has asked for a file or a setting, in this run or before. */
    public void sawInitialisersAsk() {
        plan.learn(Set.of(Aspect.INITIALISER), 0);
    }

    /** Gives what the runs so far have asked for, as far as it was drawn. Says whether there was any. */
    public boolean grow() {
        Details known = details;
        if (known == null) {
            return false;
        }
        plan.learn(known.used, known.mostNames());
        Map<String, FileState> files = new TreeMap<>(given.files());
        Map<String, String> env = new TreeMap<>(given.env());
        Map<String, String> properties = new TreeMap<>(given.properties());
        known.files.answer((name, entries) ->
                entries.forEach((below, state) -> add(FileCall.absolute(name + below), state, files)));
        known.keys.answer((key, value) -> {
            if (value.place() < known.files.names.size()) {
                files.computeIfPresent(
                        known.files.names.get(value.place()),
                        (name, file) -> withLine(file, key + "=" + value.value()));
            }
        });
        known.env.answer(env::putIfAbsent);
        known.properties.answer(properties::putIfAbsent);
        if (files.equals(given.files()) && env.equals(given.env()) && properties.equals(given.properties())) {
            return false;
        }
        given = new Surroundings(files, env, properties, given.clock(), given.drift(), given.seed());
        return true;
    }

    private static FileState withLine(FileState file, String line) {
        String before = file.content().isEmpty() || file.content().endsWith("\n") ? "" : "\n";
        FileState added = FileState.of((before + line + "\n").getBytes(StandardCharsets.UTF_8));
        return file.type() == FileState.Type.FILE ? new FileState(file.type(), file.content() + added.content()) : file;
    }

    /** Nothing can be below a file, and no file can be where a folder is. */
    private static void add(String name, FileState state, Map<String, FileState> files) {
        for (Map.Entry<String, FileState> other : files.entrySet()) {
            if (FileCall.isWithin(other.getKey(), name)
                    || (other.getValue().type() != FileState.Type.FOLDER && FileCall.isWithin(name, other.getKey()))) {
                return;
            }
        }
        if (Surroundings.FOLDERS.stream().noneMatch(folder -> FileCall.isWithin(folder, name))) {
            files.put(name, state);
        }
    }
}
