package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.guard.GuardedJvm;
import dev.gainsay.agent.internal.guard.boot.Denied;
import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.hook.FileCall;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collections;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Runs in a guarded JVM. It calls {@link SimulatedCalls} where rewritten code would, and prints what each case came to. */
final class SimulatedCases implements SimulatingMain {
    private static final long START = Surroundings.EMPTY.clock();

    private SimulatedCases() {}

    public static void main(String[] arguments) throws Exception {
        GuardedJvm.arm(List.of());
        files();
        time();
        threads();
        System.out.println("random: repeats " + draws(1).equals(draws(1)) + ", varies "
                + Collections.disjoint(draws(1), draws(2)) + ", seeded " + (new Random(42).nextInt() == -1170105035));
        Surroundings settings =
                new Surroundings(Map.of(), Map.of("REGION", "eu"), Map.of("app.size", "7"), START, 0, 0);
        Object read = in(
                settings,
                () -> SimulatedCalls.getenv("REGION") + " "
                        + SimulatedCalls.getenv().get("OTHER") + " "
                        + SimulatedCalls.getInteger("app.size") + SimulatedCalls.getProperty("java.none", "") + " "
                        + Simulation.use().env() + " " + Simulation.use().properties());
        System.out.println("settings: " + read + " then " + System.getProperty("app.size"));
        Set<Integer> set = Set.of(1, 2, 3, 4, 5);
        String before = set.toString();
        SetOrder.vary(1);
        System.out.println("set order: " + !before.equals(set.toString()));
        Guard.leave(0);
    }

    private static void files() throws Exception {
        FileState hi = FileState.of(new byte[] {'h', 'i'});
        Map<String, FileState> given = Map.of(
                FileCall.absolute("d/a.txt"),
                hi,
                FileCall.absolute("d/b"),
                FileState.FOLDER,
                FileCall.absolute("old.txt"),
                hi);
        Object seen = in(new Surroundings(given, Map.of(), Map.of(), START, 0, 0), () -> {
            new File("old.txt").renameTo(new File("made"));
            Files.writeString(Path.of("d/a.txt"), "hi");
            return Files.readString(Path.of("made")) + " " + Arrays.toString(new File("d").list()) + " changed "
                    + Simulation.use().changes().entrySet().stream()
                            .map(change -> Surroundings.relative(change.getKey()) + "="
                                    + change.getValue().type())
                            .toList();
        });
        show("both file APIs", () -> seen + " then " + (new File("made").exists() || new File("d").exists()));
        show(
                "messages",
                () -> message(() -> new FileInputStream("absent.txt")).replaceFirst(" .*", "") + " / "
                        + message(() -> Files.size(Path.of("absent.txt"))));
        show("dots", () -> {
            Files.createFile(Path.of("b"));
            boolean withoutFolder = new File("a/../b").exists();
            Files.createDirectories(Path.of("a/."));
            return withoutFolder + " " + new File("a/../b").exists() + " "
                    + new File("a/.").getCanonicalFile().getName();
        });
        Object first =
                in(Surroundings.EMPTY, () -> File.createTempFile("abc", null).getPath());
        show(
                "temporary names",
                () -> Files.createTempFile("abc", null).toString().equals(first));
        show("file times", () -> {
            Path early = Files.createFile(Path.of("early"));
            SimulatedCalls.sleep(5000);
            Path late = Files.createFile(Path.of("late"));
            return (early.toFile().lastModified() - START) + " "
                    + (Files.getLastModifiedTime(late).toMillis() - START);
        });
        show(
                "too much",
                () -> refusal(() -> {
                    FileOutputStream out = new FileOutputStream("big");
                    for (int i = 0; i < 100; i++) {
                        out.write(new byte[1 << 20]);
                    }
                    return null;
                }));
        show(
                "too many",
                () -> refusal(() -> {
                    for (int i = 0; i <= PrivateFiles.MOST_FILES; i++) {
                        new File("folder" + i).mkdir();
                    }
                    return null;
                }));
    }

    @SuppressWarnings({"JavaUtilDate", "JavaTimeDefaultTimeZone"}) // Their clock is what is tested.
    private static void time() throws Exception {
        show(
                "clocks",
                () -> new HashSet<>(List.of(
                        SimulatedCalls.currentTimeMillis(),
                        Instant.now().toEpochMilli(),
                        Clock.systemUTC().millis(),
                        InstantSource.system().millis(),
                        ZonedDateTime.now().toInstant().toEpochMilli(),
                        new Date().getTime(),
                        new GregorianCalendar().getTimeInMillis(),
                        Calendar.getInstance().getTimeInMillis())));
        show("sleep", () -> {
            SimulatedCalls.sleep(TimeUnit.DAYS, 1);
            return elapsed();
        });
        show("waiting loop", () -> {
            while (elapsed() < 3_600_000) {
                Thread.onSpinWait();
            }
            return true;
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // That the work is done all the same is what is tested.
    private static void threads() throws Exception {
        SimulatedThreads.hook();
        show("timeout", () -> new CountDownLatch(1).await(30, TimeUnit.SECONDS) ? -1 : elapsed());
        show("slow task", () -> {
            Future<String> task = pool().submit(() -> {
                SimulatedCalls.sleep(60_000);
                return "done";
            });
            String early = message(() -> task.get(59, TimeUnit.SECONDS)) == null ? "late " : "in time ";
            return early + task.get(2, TimeUnit.SECONDS) + " " + elapsed();
        });
        show("scheduled", () -> pool().schedule(() -> 2, 7, TimeUnit.SECONDS).get() + " " + elapsed());
        show("join and wait", () -> {
            Thread thread = new Thread(new FutureTask<>(() -> {
                SimulatedCalls.sleep(8000);
                return null;
            }));
            thread.start();
            SimulatedCalls.join(thread);
            Object monitor = new Object();
            synchronized (monitor) {
                SimulatedCalls.waitOn(monitor, 1000);
            }
            return elapsed();
        });
        show("handed over", () -> {
            List<Object> done = new CopyOnWriteArrayList<>();
            ForkJoinPool.commonPool().submit(() -> {
                SimulatedCalls.sleep(100);
                return done.add("work");
            });
            Simulation.afterCall();
            return !done.isEmpty() && elapsed() == 0;
        });
        ExecutorService ended = (ExecutorService) in(Surroundings.EMPTY, SimulatedCases::pool);
        System.out.println("pools end: " + ended.isShutdown());
    }

    private static ScheduledExecutorService pool() {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        SimulatedCalls.made(pool);
        return pool;
    }

    private static long elapsed() {
        return SimulatedCalls.currentTimeMillis() - START;
    }

    private static List<?> draws(long seed) throws Exception {
        return (List<?>) in(
                Surroundings.EMPTY.withSeed(seed),
                () -> List.of(
                        new Random().nextLong(),
                        Math.random(),
                        ThreadLocalRandom.current().nextLong(),
                        new SecureRandom().nextLong(),
                        UUID.randomUUID()));
    }

    private static String message(Callable<?> failing) {
        try {
            return "returned " + failing.call();
        } catch (Exception e) {
            return e.getMessage();
        }
    }

    private static Object refusal(Callable<?> excess) throws Exception {
        try {
            return excess.call();
        } catch (Denied denied) {
            return denied.effect();
        }
    }

    private static Object in(Surroundings given, Callable<?> code) throws Exception {
        Simulation.begin(given, () -> false, null, 0);
        try {
            return code.call();
        } finally {
            Simulation.end();
        }
    }

    private static void show(String name, Callable<?> code) throws Exception {
        System.out.println(name + ": " + in(Surroundings.EMPTY, code));
    }
}
