package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.NameGuesses.Lookup;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A time when a stub was asked for something, whether it is there, or how many there are.
 *
 * @param collaborator the stub's type
 * @param commands how many commands that had received by then, any of which may have changed the answer
 * @param arguments their {@link ArgumentTexts}
 * @param readsBack whether its first argument was also that of one of those commands
 * @param later whether another method may have asked it, after the call under examination
 * @param least with {@code most}, how many the answer says there are. It is the greater if no number fits the answer
 */
public record StubLookup(
        String collaborator,
        int commands,
        String name,
        Lookup lookup,
        List<String> arguments,
        boolean readsBack,
        boolean later,
        long least,
        long most)
        implements Serializable {
    /** Of one run. */
    public static final int MOST_KEPT = 64;

    private static final long MANY = Long.MAX_VALUE;

    /** {@code commands} has the text of each command's first argument. */
    static StubLookup of(
            Class<?> collaborator,
            List<String> commands,
            Method method,
            Lookup lookup,
            List<String> arguments,
            boolean later,
            @Nullable Object answer) {
        long[] range = range(method.getReturnType(), lookup, answer);
        return new StubLookup(
                collaborator.getName(),
                commands.size(),
                method.getName(),
                lookup,
                arguments,
                !arguments.isEmpty() && commands.contains(arguments.get(0)),
                later,
                range[0],
                range[1]);
    }

    public boolean foundObjects() {
        return lookup.result() == Lookup.Result.OBJECTS && least > 0;
    }

    private static long[] range(Class<?> type, Lookup lookup, @Nullable Object answer) {
        long[] none = {0, 0};
        long[] some = {1, MANY};
        long[] unfit = {1, 0};
        return switch (lookup.result()) {
            case PRESENCE -> answer instanceof Boolean present ? (present ? some : none) : unfit;
            case ABSENCE -> answer instanceof Boolean absent ? (absent ? none : some) : unfit;
            case COUNT -> answer instanceof Number count && count.longValue() >= 0 ? exactly(count.longValue()) : unfit;
            case OTHER -> unfit;
            case OBJECTS -> {
                boolean ofJdk = answer != null && SharedApi.isJdk(answer.getClass());
                if (answer instanceof Optional<?> optional) {
                    yield optional.isPresent() ? some : none;
                } else if (ofJdk && answer instanceof Collection<?> all) {
                    yield exactly(all.size());
                } else if (ofJdk && answer instanceof Map<?, ?> all) {
                    yield exactly(all.size());
                }
                boolean several = type.isArray()
                        || Stream.of(Iterable.class, Map.class, BaseStream.class)
                                .anyMatch(container -> container.isAssignableFrom(type));
                yield several ? unfit : answer == null ? none : some;
            }
        };
    }

    private static long[] exactly(long count) {
        return new long[] {count, count};
    }
}
