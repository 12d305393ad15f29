package dev.gainsay.diff.internal.cost;

import dev.gainsay.bytecode.internal.guard.GuardAgent;
import dev.gainsay.bytecode.internal.guard.GuardedJvm;
import dev.gainsay.bytecode.internal.guard.boot.Guard;
import dev.gainsay.bytecode.internal.meter.WovenMeter;
import dev.gainsay.diff.internal.jvm.Channel;
import dev.gainsay.diff.internal.run.Surroundings;
import dev.gainsay.diff.internal.run.Watchdog;
import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.diff.internal.work.Setup;
import dev.gainsay.diff.internal.work.Worker;
import dev.gainsay.diff.internal.work.Workshop;
import dev.gainsay.internal.cost.Meter;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;

/** The main class of the guarded JVM that counts steps. Counting slows the JDK down, so no search shares it. */
public final class Weigher {
    /** Asks for one method's {@link Weight}. */
    record Request(Target target, long seed, long nanos) implements Serializable {}

    private Weigher() {}

    public static void main(String[] arguments) {
        Worker.serve(Weigher::serve);
    }

    private static void serve(Channel parent) throws IOException {
        // To rewrite a class that the guard has hooked would take its hooks out.
        Meter meter = new WovenMeter(name -> GuardAgent.hasHooked(name) || isOwn(name));
        GuardAgent.lend();
        meter.open();
        Surroundings surroundings = new Surroundings();
        Setup setup = parent.receive(Setup.class);
        Workshop workshop = new Workshop(setup, surroundings, new Watchdog(() -> Guard.leave(1)));
        GuardedJvm.arm(setup.sides().stream()
                .flatMap(side -> side.classPath().stream())
                .map(Path::of)
                .toList());
        parent.send(true);
        while (surroundings.endThreads() < Guard.MAX_THREADS) {
            Request request = parent.receive(Request.class);
            Weight weight;
            try {
                weight = new Weighing(
                                workshop.bench(request.target()),
                                meter,
                                request.seed(),
                                System.nanoTime() + request.nanos())
                        .weigh();
            } catch (Workshop.Unfit reportedAsSkipped) {
                weight = Weight.ALIKE;
            } catch (RuntimeException | LinkageError | StackOverflowError fault) {
                weight = Weight.unknown("Gainsay failed on it, which is worth reporting: " + fault);
            }
            parent.send(weight);
        }
    }

    private static boolean isOwn(String name) {
        return name.startsWith("dev.gainsay.diff.internal.") || name.startsWith("dev.gainsay.prove.internal.");
    }
}
