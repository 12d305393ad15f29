package dev.gainsay.cli.internal;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Says how a run is going: one redrawn line on a terminal, and a plain line now and then elsewhere. Thread-safe. */
final class ProgressLine implements AutoCloseable {
    private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();
    private static final long PLAIN_NANOS = Duration.ofSeconds(10).toNanos();
    private static final int BAR_WIDTH = 20;
    private static final String ERASE_LINE = "\r\033[K";
    // A line that wrapped could not be erased, so the terminal is told to cut it off.
    private static final String NO_WRAP = "\033[?7l";
    private static final String WRAP = "\033[?7h";

    private final PrintWriter err;
    private final boolean live;
    private final LongSupplier nanoTime;
    private long nextUpdate;
    private boolean drawn;
    private boolean closed;

    ProgressLine(PrintWriter err, boolean live, LongSupplier nanoTime) {
        this.err = err;
        this.live = live;
        this.nanoTime = nanoTime;
        this.nextUpdate = nanoTime.getAsLong() + (live ? 0 : PLAIN_NANOS);
    }

    /** Prints a line that stays, such as "Building main with Maven". */
    synchronized void say(String line) {
        erase();
        err.println(Terminal.oneLine(line));
    }

    /** Shows a bar that is {@code done} full, from 0 to 1. Call it as often as is handy: most calls print nothing. */
    synchronized void update(double done, String status) {
        double share = Math.max(0, Math.min(1, done));
        int filled = (int) (share * BAR_WIDTH);
        String bar = live ? "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " : "";
        update(bar + (int) (share * 100) + "% " + status);
    }

    /** Shows the state of work whose end is not known. */
    synchronized void update(String status) {
        long now = nanoTime.getAsLong();
        if (closed || now - nextUpdate < 0) {
            return;
        }
        nextUpdate = now + (live ? REDRAW_NANOS : PLAIN_NANOS);
        if (live) {
            err.print(ERASE_LINE + NO_WRAP + Terminal.oneLine(status) + WRAP);
            err.flush();
            drawn = true;
        } else {
            err.println(Terminal.oneLine(status));
        }
    }

    /** Erases the live line, so that results start on a clean one. */
    @Override
    public synchronized void close() {
        closed = true;
        erase();
    }

    private void erase() {
        if (drawn) {
            err.print(ERASE_LINE);
            err.flush();
            drawn = false;
        }
    }
}
