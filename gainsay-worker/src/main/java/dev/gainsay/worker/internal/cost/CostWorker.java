package dev.gainsay.worker.internal.cost;

import dev.gainsay.agent.internal.guard.GuardedJvm;
import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.meter.WovenMeter;
import dev.gainsay.agent.internal.simulation.SimulatingMain;
import dev.gainsay.internal.cost.Meter;
import dev.gainsay.worker.internal.protocol.Channel;
import dev.gainsay.worker.internal.protocol.CostRequest;
import dev.gainsay.worker.internal.protocol.CostResult;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import dev.gainsay.worker.internal.run.HangDetector;
import dev.gainsay.worker.internal.run.SharedJvmState;
import dev.gainsay.worker.internal.trial.Worker;
import dev.gainsay.worker.internal.trial.WorkerState;
import java.io.IOException;
import java.nio.file.Path;

/** The main class of the guarded JVM that counts steps. Counting slows the JDK down, so no search shares it. */
public final class CostWorker implements SimulatingMain {
    private CostWorker() {}

    public static void main(String[] arguments) {
        Worker.serve(CostWorker::serve);
    }

    private static void serve(Channel parent) throws IOException {
        Meter meter = new WovenMeter(CostWorker::isOwn);
        meter.open();
        SharedJvmState surroundings = new SharedJvmState();
        WorkerSetup setup = parent.receive(WorkerSetup.class);
        WorkerState workerState = new WorkerState(setup, surroundings, new HangDetector(() -> Guard.leave(1)));
        GuardedJvm.arm(setup.sides().stream()
                .flatMap(side -> side.classPath().stream())
                .map(Path::of)
                .toList());
        parent.send(true);
        while (surroundings.endThreads() < Guard.MAX_THREADS) {
            CostRequest request = parent.receive(CostRequest.class);
            CostResult weight;
            try {
                weight = new CostComparison(
                                workerState.runners(request.target()),
                                meter,
                                request.seed(),
                                System.nanoTime() + request.nanos())
                        .weigh();
            } catch (WorkerState.Unfit reportedAsSkipped) {
                weight = CostResult.ALIKE;
            } catch (RuntimeException | LinkageError | StackOverflowError fault) {
                weight = CostResult.unknown("Gainsay failed on it, which is worth reporting: " + fault);
            }
            parent.send(weight);
        }
    }

    private static boolean isOwn(String name) {
        return name.startsWith("dev.gainsay.worker.internal.");
    }
}
