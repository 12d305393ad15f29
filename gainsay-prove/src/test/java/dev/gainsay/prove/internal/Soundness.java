package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.prove.internal.run.Goal;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the prover's verdicts on random programs against real runs of them. */
public final class Soundness implements AutoCloseable {
    private static final int BATCH = 50;
    private static final int[] INTS = {
        0,
        1,
        -1,
        2,
        3,
        -3,
        5,
        9,
        12,
        20,
        31,
        128,
        255,
        256,
        -200,
        65536,
        (1 << 24) + 1,
        1 << 30,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE
    };
    private static final long[] LONGS = {0, -1, 5, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE};
    private static final double[] DOUBLES = {0.0, -0.0, 1.5, -2.5, 1e10, Double.NaN, Double.NEGATIVE_INFINITY};

    /** How one run ended, with all that it left behind; or why it was stopped. */
    private record Ending(String outcome, int field, int arguments, Watch.Stop stop) {
        boolean hangs() {
            return stop != null && stop.forever;
        }
    }

    private record Loaded(Method method, Field field) {}

    /** How often each verdict was given. */
    final Map<String, Integer> tally = new TreeMap<>();

    private final Prover prover = new Prover(warning -> tally.merge(warning, 1, Integer::sum));
    private final Path folder;
    private final Duration budget;
    private int batches;

    Soundness(Path folder, Duration budget) {
        this.folder = folder;
        this.budget = budget;
    }

    /** The first violation in so many programs, with its program; empty if there is none. */
    public static String search(Path folder, Duration budget, long seed, int programs) {
        try (Soundness soundness = new Soundness(folder, budget)) {
            return soundness.search(seed, programs);
        }
    }

    /** Runs on a thread of its own, where the programs' many exceptions have a short stack to record. */
    String search(long seed, int programs) {
        return CompletableFuture.supplyAsync(() -> searchHere(seed, programs), work -> new Thread(work).start())
                .join();
    }

    private String searchHere(long seed, int programs) {
        Dice dice = new Dice(seed);
        Tape tape = new Tape();
        for (int done = 0; done < programs; done += BATCH) {
            Map<String, String> classes = new LinkedHashMap<>();
            for (int i = 0; i < Math.min(BATCH, programs - done); i++) {
                tape.roll(dice);
                classes.put("P" + i, Programs.draw(tape));
            }
            Compiled code = Compiled.of(folder.resolve("batch" + batches++ % 2), classes);
            for (Map.Entry<String, String> program : classes.entrySet()) {
                String violation =
                        check(code, program.getKey(), program.getValue().startsWith(Programs.NARROW));
                if (!violation.isEmpty()) {
                    return violation + "\n" + program.getValue();
                }
            }
            prover.forget();
        }
        return "";
    }

    private String check(Compiled code, String type, boolean narrow) {
        tally.merge("programs", 1, Integer::sum);
        MethodReference old = Compiled.subject(code.old(), type, "f");
        ProofResult same = count("versions", prover.equivalent(old, Compiled.subject(code.next(), type, "f"), budget));
        boolean strict = tally.get("programs") % 3 == 0;
        ProofResult safe =
                count("asserts", prover.holds(old, strict ? Goal.EXCEPTIONS : Goal.ASSERTS, Map.of(), budget));
        Explanation explanation = prover.explain(old, budget.dividedBy(2));
        Map<Integer, Explanation.Place> places = explanation.gaps().isEmpty()
                ? explanation.places().stream().collect(Collectors.toMap(Explanation.Place::index, place -> place))
                : Map.of();
        tally.merge("abstract states", places.size(), Integer::sum);
        Loaded checked = load(code.old(), type, true);
        List<Loaded> compared = same instanceof ProofResult.Proved
                ? List.of(load(code.old(), type, false), load(code.next(), type, false))
                : List.of();
        for (int i = 0; i < (narrow ? 1024 : INTS.length * INTS.length); i++) {
            Watch watch = Watch.start(places);
            Ending ending = run(checked, arguments(narrow, i), watch);
            int input = i;
            List<Ending> both = compared.stream()
                    .map(method -> run(method, arguments(narrow, input), Watch.start(Map.of())))
                    .toList();
            String violation = !watch.escapes.isEmpty()
                    ? watch.escapes.toString()
                    : contradicts(safe, strict, ending)
                            ? safe + ", but " + ending
                            : !both.isEmpty() && differ(both.get(0), both.get(1)) ? "proved the same, but " + both : "";
            if (!violation.isEmpty()) {
                return violation + " for " + Arrays.deepToString(arguments(narrow, i));
            }
        }
        return Stream.of(same, safe)
                .map(Object::toString)
                .filter(text -> text.contains(Prover.FAULT))
                .findFirst()
                .orElse(
                        explanation.gaps().toString().contains(Prover.FAULT)
                                ? explanation.gaps().toString()
                                : "");
    }

    private ProofResult count(String question, ProofResult verdict) {
        tally.merge(question + " " + verdict.getClass().getSimpleName().toLowerCase(Locale.ROOT), 1, Integer::sum);
        return verdict;
    }

    private static boolean contradicts(ProofResult verdict, boolean strict, Ending ending) {
        if (verdict instanceof ProofResult.Open || ending.stop != null) {
            return verdict instanceof ProofResult.Proved proved && proved.ends() && ending.hangs();
        }
        boolean returned = ending.outcome.startsWith("returns");
        return ending.outcome.contains("AssertionError")
                || (strict && !returned && !ending.outcome.contains("IllegalStateException"))
                || (returned && verdict instanceof ProofResult.Vacuous);
    }

    private static boolean differ(Ending one, Ending other) {
        if (one.stop == null) {
            return other.stop == null ? !one.equals(other) : other.hangs();
        }
        return other.stop == null && one.hangs();
    }

    /** All the narrow inputs, or a fixed sample of edge values, with null and aliased arrays among them. */
    private static Object[] arguments(boolean narrow, int index) {
        if (narrow) {
            return new Object[] {(byte) index, (index & 256) != 0, (index & 512) != 0};
        }
        SplittableRandom random = new SplittableRandom(index);
        Supplier<int[]> array = () -> random.nextInt(10) == 0
                ? null
                : random.ints(random.nextInt(5), 0, INTS.length)
                        .map(i -> INTS[i])
                        .toArray();
        int[] xs = array.get();
        return new Object[] {
            INTS[index % INTS.length],
            INTS[index / INTS.length % INTS.length],
            LONGS[random.nextInt(LONGS.length)],
            DOUBLES[random.nextInt(DOUBLES.length)],
            xs,
            random.nextInt(3) == 0 ? xs : array.get()
        };
    }

    private static Ending run(Loaded loaded, Object[] arguments, Watch watch) {
        try {
            Field field = loaded.field;
            field.setInt(null, 1);
            String outcome;
            try {
                outcome = "returns " + loaded.method.invoke(null, arguments);
            } catch (InvocationTargetException e) {
                outcome = "throws " + e.getCause().getClass().getName();
            }
            return new Ending(outcome, field.getInt(null), Arrays.deepHashCode(arguments), watch.stop());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Loaded load(ClassPath classPath, String type, boolean assertions) {
        byte[] bytes = Watch.instrument(Compiled.read(classPath, type));
        Class<?> loaded = new ClassLoader(Soundness.class.getClassLoader()) {
            Class<?> define() {
                setClassAssertionStatus(type, assertions);
                return defineClass(type, bytes, 0, bytes.length);
            }
        }.define();
        Method method = Stream.of(loaded.getDeclaredMethods())
                .filter(each -> each.getName().equals("f"))
                .findFirst()
                .orElseThrow();
        Field field = Stream.of(loaded.getDeclaredFields())
                .filter(each -> each.getName().equals("s"))
                .findFirst()
                .orElseThrow();
        AccessibleObject.setAccessible(new AccessibleObject[] {method, field}, true);
        return new Loaded(method, field);
    }

    @Override
    public void close() {
        prover.close();
    }
}
