package dev.gainsay.worker.internal.world;

import dev.gainsay.agent.internal.simulation.Simulation;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicBoolean;

/** A stream without {@code mark} that gives at most so many bytes at a time, fails after so many, and notes being closed. */
public final class FaultyInput extends InputStream {
    private final InputStream in;
    private final int most;
    private final AtomicBoolean closed;
    private int left;

    public FaultyInput(InputStream in, int most, int failAfter, AtomicBoolean closed) {
        this.in = in;
        this.most = most;
        this.left = failAfter;
        this.closed = closed;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int from, int count) throws IOException {
        if (left == 0 && count > 0) {
            Simulation.note(Aspect.STREAM_FAILED);
            throw new IOException("the stream has failed");
        }
        int read = count == 0 ? 0 : in.read(into, from, Math.min(count, Math.min(most, left)));
        left -= Math.max(0, read);
        return read;
    }

    @Override
    public int available() throws IOException {
        return most < Integer.MAX_VALUE ? 0 : Math.min(left, in.available());
    }

    @Override
    public void close() throws IOException {
        closed.set(true);
        in.close();
    }
}
