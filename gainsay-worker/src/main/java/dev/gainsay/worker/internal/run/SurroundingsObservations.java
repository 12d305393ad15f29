package dev.gainsay.worker.internal.run;

import dev.gainsay.agent.internal.hook.FileCall;
import dev.gainsay.agent.internal.simulation.FileState;
import dev.gainsay.agent.internal.simulation.Surroundings;
import dev.gainsay.agent.internal.simulation.SurroundingsUse;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Abridged;
import dev.gainsay.internal.expr.Literals;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.worker.internal.observe.AccessPath;
import dev.gainsay.worker.internal.observe.Difference;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observation.Form;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.scenario.Scenario;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a caller can see of the surroundings after a call: the files, and whether it had to wait long. */
public final class SurroundingsObservations {
    private static final long FILES = Chance.mix("files".hashCode());
    private static final long WAIT = Chance.mix("wait".hashCode());
    private static final Observation UNCHANGED = new Observation(FILES, Kind.VALUE, 0, Form.AS_IS, "", null);
    private static final Observation AT_ONCE = new Observation(WAIT, Kind.NULL, 0, Form.OPAQUE, "", null);
    private static final Observation HANGING = new Observation(WAIT, Kind.UNFINISHED, 0, Form.OPAQUE, "", null);
    private static final List<Class<?>> STREAMS =
            List.of(InputStream.class, Reader.class, OutputStream.class, Writer.class);

    private SurroundingsObservations() {}

    /** A run that was broken off has left its files half done. */
    static RunResult addedTo(RunResult run, boolean looked, SurroundingsUse use) {
        Observation outcome = run.outcome();
        if (looked && (outcome.returned() || outcome.kind == Kind.THROWN)) {
            add(use, run.observations());
        }
        return run.using(use);
    }

    private static void add(SurroundingsUse use, List<Observation> observations) {
        observations.add(use.changes().isEmpty() ? UNCHANGED : changed(use.changes()));
        if (use.sleptMillis() <= SurroundingsUse.AT_ONCE_MILLIS) {
            observations.add(AT_ONCE);
        } else if (use.sleptMillis() > SurroundingsUse.HANGING_MILLIS) {
            observations.add(HANGING);
        }
    }

    private static Observation changed(Map<String, FileState> changes) {
        StringBuilder all = new StringBuilder();
        changes.forEach((name, state) ->
                all.append(name).append('\0').append(state.type()).append(state.content()));
        long hash = 1;
        for (int i = 0; i < all.length(); i++) {
            hash = Chance.mix(hash + all.charAt(i));
        }
        Observation observation = new Observation(FILES, Kind.VALUE, hash, Form.AS_IS, "", null);
        observation.value = all;
        return observation;
    }

    /** The note that a difference is, if both sides were stopped by a fault in their surroundings; otherwise null. */
    public static @Nullable Note ofSharedFault(Difference difference, RunResult old, RunResult next) {
        if (old.outcome().kind != Kind.THROWN || next.outcome().kind != Kind.THROWN) {
            return null;
        }
        long thrown = next.outcome().key;
        AccessPath route = difference.next().route;
        boolean ofThrown = difference.next().key == thrown || (route != null && route.leadsFrom(thrown));
        if (ofThrown && old.use().has(Aspect.FOLDER_OPENED) && next.use().has(Aspect.FOLDER_OPENED)) {
            return Note.FOLDER;
        }
        boolean ofStream = !ofThrown
                && route != null
                && STREAMS.stream()
                        .anyMatch(type -> type.isAssignableFrom(route.start().type()));
        return ofStream && old.use().has(Aspect.STREAM_FAILED) && next.use().has(Aspect.STREAM_FAILED)
                ? Note.PROGRESS
                : null;
    }

    /** These observations have no way for an example to get to them, until both sides are known. This gives them one. */
    public static Difference located(Difference difference, Scenario scenario, RunResult old, RunResult next) {
        long key = difference.next().key;
        if (key != FILES && key != WAIT) {
            return difference;
        }
        Expr start = key == WAIT
                ? scenario.result()
                : reading(
                        old.use().changes(),
                        next.use().changes(),
                        scenario.surroundings().given().files());
        AccessPath route = AccessPath.from(start, key);
        return new Difference(at(route, difference.old()), at(route, difference.next()));
    }

    private static Observation at(AccessPath route, Observation seen) {
        return new Observation(seen.key, seen.kind, seen.hash, seen.form, seen.detail, route);
    }

    /** A call that shows the first file that differs. */
    private static Expr reading(Map<String, FileState> old, Map<String, FileState> next, Map<String, FileState> given) {
        String file = Stream.concat(old.keySet().stream(), next.keySet().stream())
                .filter(name -> !Objects.equals(old.get(name), next.get(name)))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        boolean implied = given.keySet().stream().anyMatch(name -> FileCall.isWithin(name, file))
                || Surroundings.FOLDERS.contains(file);
        FileState untouched = given.getOrDefault(file, implied ? FileState.FOLDER : FileState.ABSENT);
        List<FileState> states = List.of(old.getOrDefault(file, untouched), next.getOrDefault(file, untouched));
        if (states.stream().anyMatch(state -> state.type() == FileState.Type.LINK)) {
            return asking("readSymbolicLink", Path.class, file);
        } else if (states.stream().allMatch(state -> state.type() == FileState.Type.FILE)) {
            return states.stream().allMatch(state -> state.text() != null)
                    ? asking("readString", String.class, file)
                    : asking("readAllBytes", byte[].class, file);
        }
        return asking(states.contains(FileState.ABSENT) ? "exists" : "isDirectory", boolean.class, file);
    }

    /** It is only printed, never evaluated. */
    private static Expr asking(String question, Class<?> answer, String file) {
        String name = Literals.of(Surroundings.relative(file));
        return new Abridged(
                new Expr.Opaque("java.nio.file.Files." + question + "(java.nio.file.Path.of(" + name + "))", answer),
                "Files." + question,
                List.of(new Expr.Opaque("Path.of(" + name + ")", Path.class)));
    }
}
