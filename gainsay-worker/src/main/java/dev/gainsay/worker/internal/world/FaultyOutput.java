package dev.gainsay.worker.internal.world;

import dev.gainsay.agent.internal.simulation.Simulation;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicBoolean;

/** A stream that fails after so many bytes, and notes being closed. */
public final class FaultyOutput extends OutputStream {
    private final OutputStream out;
    private final AtomicBoolean closed;
    private int left;

    public FaultyOutput(OutputStream out, int failAfter, AtomicBoolean closed) {
        this.out = out;
        this.left = failAfter;
        this.closed = closed;
    }

    @Override
    public void write(int value) throws IOException {
        if (left == 0) {
            Simulation.note(Aspect.STREAM_FAILED);
            throw new IOException("the stream has failed");
        }
        left--;
        out.write(value);
    }

    @Override
    public void close() throws IOException {
        closed.set(true);
        out.close();
    }
}
