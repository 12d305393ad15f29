package dev.gainsay.diff.internal.confirm;

import dev.gainsay.agent.internal.simulation.SurroundingsUse;
import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.jvm.ChildJvms.ChildJvm;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.ReplayRequest;
import dev.gainsay.worker.internal.protocol.ReplayResult;
import dev.gainsay.worker.internal.protocol.ReplaySetup;
import dev.gainsay.worker.internal.replay.Replayer;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps a replaying JVM for each environment, and replaces one that is spent. It serves one thread. */
final class ReplayJvms {
    private static final Ending DIED = Ending.of(Ending.Kind.UNKNOWN, "the JVM died");

    private final ChildJvms childJvms;
    private final List<Environment> environments;
    private final ReplaySetup setup;
    private final List<String> options;
    private final Map<Environment, ChildJvm> running = new HashMap<>();

    /** There is one of the {@code environments} for each side. */
    ReplayJvms(ChildJvms childJvms, List<Environment> environments, ReplaySetup setup, List<String> options) {
        this.childJvms = childJvms;
        this.environments = environments;
        this.setup = setup;
        this.options = options;
    }

    /** Starts the JVM for a side, if it is not running. */
    ChildJvm open(int side) throws IOException {
        ChildJvm childJvm = running.get(environments.get(side));
        if (childJvm == null) {
            childJvm = childJvms.start(environments.get(side), options, Replayer.class);
            running.put(environments.get(side), childJvm);
            childJvm.channel().send(setup);
            childJvm.rest();
        }
        return childJvm;
    }

    Ending replay(ReplayRequest replay) {
        return replayFully(replay).ending();
    }

    /** A JVM that dies may have been killed from outside, so the example gets another. */
    ReplayResult replayFully(ReplayRequest replay) {
        ReplayResult result = replayOnce(replay);
        return result.ending().equals(DIED) ? replayOnce(replay) : result;
    }

    private ReplayResult replayOnce(ReplayRequest replay) {
        ReplayResult replayed;
        try {
            ChildJvm childJvm = open(replay.side());
            childJvm.resume();
            childJvm.channel().send(replay);
            replayed = childJvm.channel().receive(ReplayResult.class);
            if (!replayed.spent()) {
                childJvm.rest();
            }
        } catch (IOException died) {
            replayed = new ReplayResult(DIED, SurroundingsUse.NONE, true);
        }
        if (replayed.spent()) {
            Stream.ofNullable(running.remove(environments.get(replay.side()))).forEach(ChildJvm::close);
        }
        return replayed;
    }
}
