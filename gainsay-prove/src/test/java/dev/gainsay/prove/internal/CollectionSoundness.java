package dev.gainsay.prove.internal;

import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.prove.internal.run.Assumption;
import dev.gainsay.prove.internal.run.Goal;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the prover's verdicts on {@link CollectionPrograms} against real runs with the JDK's own collections. */
public final class CollectionSoundness implements AutoCloseable {
    private static final int BATCH = 100;
    private static final int INPUTS = 150;

    /** A list refuses to grow past this, which ends a loop that adds to the list that it indexes. */
    private static final int LONGEST = 12;

    /** Three of them share a bucket in a hash table. */
    private static final List<String> TEXTS = Arrays.asList("a", "", "q", "A", " b", "a", null);

    /** How often each verdict was given. */
    final Map<String, Integer> tally = new TreeMap<>();

    private final Prover prover = new Prover(warning -> tally.merge(warning, 1, Integer::sum));
    private final Path folder;
    private final Duration budget;

    CollectionSoundness(Path folder, Duration budget) {
        this.folder = folder;
        this.budget = budget;
    }

    /** The first violation in so many programs, with its program; empty if there is none. */
    public static String search(Path folder, Duration budget, long seed, int programs) throws Exception {
        try (CollectionSoundness soundness = new CollectionSoundness(folder, budget)) {
            return soundness.search(seed, programs);
        }
    }

    String search(long seed, int programs) throws IOException, ReflectiveOperationException {
        Dice dice = new Dice(seed);
        Tape tape = new Tape();
        prover.warmUp();
        for (int done = 0; done < programs; done += BATCH) {
            Map<String, String> classes = new LinkedHashMap<>();
            for (int i = 0; i < Math.min(BATCH, programs - done); i++) {
                tape.roll(dice);
                classes.put("P" + i, CollectionPrograms.draw(tape));
            }
            Compiled code = Compiled.of(Files.createTempDirectory(folder, "batch"), classes);
            for (Map.Entry<String, String> program : classes.entrySet()) {
                String violation =
                        check(code, program.getKey(), program.getValue().contains("assert "));
                if (!violation.isEmpty()) {
                    return violation + "\n" + program.getValue();
                }
            }
            prover.forget();
        }
        return "";
    }

    private String check(Compiled code, String type, boolean asserts) throws IOException, ReflectiveOperationException {
        MethodReference old = Compiled.subject(code.old(), type, "f");
        ProofResult same = count("versions", prover.equivalent(old, Compiled.subject(code.next(), type, "f"), budget));
        ProofResult safe = asserts
                ? count("asserts", prover.holds(old, Goal.ASSERTS, Map.of(), budget))
                : new ProofResult.Open("");
        if ((same + " " + safe).contains(Prover.FAULT)) {
            return same + " " + safe;
        }
        try (URLClassLoader before = loader(code, "old", false);
                URLClassLoader after = loader(code, "new", false);
                URLClassLoader checked = loader(code, "old", true)) {
            for (int input = 0; input < INPUTS; input++) {
                if (same instanceof ProofResult.Proved proved) {
                    String one = run(before.loadClass(type), input, proved.assumptions());
                    String other = run(after.loadClass(type), input, proved.assumptions());
                    if (!one.equals(other)) {
                        return "proved the same, but input " + input + " gives\n" + one + "\n" + other;
                    }
                }
                if (safe instanceof ProofResult.Proved proved
                        && run(checked.loadClass(type), input, proved.assumptions())
                                .contains("AssertionError")) {
                    return "proved its assert, but input " + input + " breaks it";
                }
            }
        }
        return "";
    }

    private ProofResult count(String question, ProofResult verdict) {
        boolean late = verdict instanceof ProofResult.Open open
                && open.reason().matches("its time ran out|.* in the time allowed");
        String kind = late ? "out of time" : verdict.getClass().getSimpleName().toLowerCase(Locale.ROOT);
        tally.merge(question + " " + kind, 1, Integer::sum);
        return verdict;
    }

    private static URLClassLoader loader(Compiled code, String side, boolean assertions) throws IOException {
        URLClassLoader loader = new URLClassLoader(
                new URL[] {code.folder().resolve(side).toUri().toURL()}, null);
        loader.setDefaultAssertionStatus(assertions);
        return loader;
    }

    /** All that a caller sees of one run. The collaborators do whatever the proof's assumptions leave them free to. */
    private static String run(Class<?> type, int input, Set<Assumption> assumed) throws ReflectiveOperationException {
        SplittableRandom random = new SplittableRandom(input);
        Field shared = type.getDeclaredField("s");
        shared.setAccessible(true);
        shared.setInt(null, 1);
        boolean ordered = !assumed.contains(Assumption.HASH_ORDER);
        List<String> a = list(random);
        List<String> b = random.nextInt(4) == 0 ? a : list(random);
        Map<String, Integer> m = map(random);
        List<Object> seen = new ArrayList<>();
        List<Object> kept = new ArrayList<>();
        int mischief = random.nextInt(8);
        Consumer<Object> out = given -> {
            kept.add(given);
            seen.add(show(given, ordered) + add(shared, mischief == 0 ? 1 : 0));
            if (mischief == 1 && kept.size() == 2) {
                throw new ArithmeticException();
            } else if (mischief == 2 && !assumed.contains(Assumption.UNDISTURBED) && a != null) {
                a.add("late");
            } else if (mischief == 3 && given instanceof List<?> list) {
                list.clear();
            }
        };
        Predicate<String> ask = text -> {
            out.accept(text);
            return (kept.size() + input) % 3 > 0;
        };
        Object[] arguments = {
            a,
            b,
            m,
            Optional.ofNullable(random.nextBoolean() ? text(random) : null),
            text(random),
            random.nextInt(-1, 3),
            out,
            ask
        };
        Method method = Stream.of(type.getDeclaredMethods())
                .filter(each -> each.getName().equals("f"))
                .findFirst()
                .orElseThrow();
        method.setAccessible(true);
        Object outcome;
        try {
            outcome = method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            outcome = e.getCause();
        }
        return show(new Object[] {outcome, a, b, m, seen, kept, shared.getInt(null)}, ordered);
    }

    private static int add(Field field, int amount) {
        try {
            field.setInt(null, field.getInt(null) + amount);
            return field.getInt(null);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Classes are shown too, since they say whether a collection can be changed. */
    private static String show(Object value, boolean ordered) {
        if (value instanceof Throwable thrown) {
            String code = thrown.getClass().getName().endsWith("Refusal") ? thrown.toString() : "";
            return thrown.getClass().getName() + code + " from " + show(thrown.getCause(), ordered);
        } else if (value instanceof Object[] array) {
            return show(Arrays.asList(array), ordered);
        } else if (value instanceof Map<?, ?> || value instanceof Collection<?>) {
            Collection<?> parts = value instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) value;
            Stream<String> texts = parts.stream().map(part -> show(part, ordered));
            boolean hashed = value.getClass() == HashMap.class || value.getClass() == HashSet.class;
            return value.getClass().getName() + (hashed && !ordered ? texts.sorted() : texts).toList();
        }
        return value instanceof String ? "'" + value + "'" : String.valueOf(value);
    }

    private static String text(SplittableRandom random) {
        return TEXTS.get(random.nextInt(TEXTS.size()));
    }

    @SuppressWarnings("JdkObsolete") // its iterator and its forEach notice a change at other times than ArrayList's
    private static List<String> list(SplittableRandom random) {
        List<String> texts =
                Stream.generate(() -> text(random)).limit(random.nextInt(4)).toList();
        return switch (random.nextInt(12)) {
            case 0 -> null;
            case 1 -> texts.stream().filter(Objects::nonNull).collect(Collectors.toUnmodifiableList());
            case 2 -> Arrays.asList(texts.toArray(String[]::new));
            case 3, 4 ->
                new LinkedList<>(texts) {
                    @Override
                    public boolean add(String text) {
                        return super.add(within(size(), text));
                    }
                };
            default ->
                new ArrayList<>(texts) {
                    @Override
                    public boolean add(String text) {
                        return super.add(within(size(), text));
                    }
                };
        };
    }

    private static String within(int size, String text) {
        if (size >= LONGEST) {
            throw new IllegalStateException("full");
        }
        return text;
    }

    private static Map<String, Integer> map(SplittableRandom random) {
        Map<String, Integer> map = new HashMap<>();
        for (int count = random.nextInt(4); count > 0; count--) {
            map.put(text(random), random.nextInt(4) == 0 ? null : Integer.valueOf(count));
        }
        int kind = random.nextInt(4);
        if (kind > 1) {
            map.entrySet().removeIf(entry -> entry.getKey() == null || entry.getValue() == null);
        }
        return switch (kind) {
            case 2 -> new TreeMap<>(map);
            case 3 -> Collections.unmodifiableMap(map);
            default -> map;
        };
    }

    @Override
    public void close() {
        prover.close();
    }
}
