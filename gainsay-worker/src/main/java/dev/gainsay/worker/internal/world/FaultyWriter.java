package dev.gainsay.worker.internal.world;

import dev.gainsay.agent.internal.simulation.Simulation;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import java.io.IOException;
import java.io.Writer;
import java.util.concurrent.atomic.AtomicBoolean;

/** A writer that fails after so many characters, and notes being closed. */
public final class FaultyWriter extends Writer {
    private final Writer out;
    private final AtomicBoolean closed;
    private int left;

    public FaultyWriter(Writer out, int failAfter, AtomicBoolean closed) {
        this.out = out;
        this.left = failAfter;
        this.closed = closed;
    }

    @Override
    public void write(char[] text, int from, int count) throws IOException {
        int taken = Math.min(count, left);
        out.write(text, from, taken);
        left -= taken;
        if (taken < count) {
            Simulation.note(Aspect.STREAM_FAILED);
            throw new IOException("the writer has failed");
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() throws IOException {
        closed.set(true);
        out.close();
    }
}
