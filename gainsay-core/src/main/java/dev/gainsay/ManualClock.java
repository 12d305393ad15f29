package dev.gainsay;

import dev.gainsay.constraint.Between;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** A clock that moves only when a test moves it. As an input, it starts at a generated time in a generated zone. */
public final class ManualClock extends Clock {
    private final AtomicReference<Instant> now;
    private final ZoneId shownIn;

    public ManualClock(@Between(min = "1970", max = "2199") ZonedDateTime start) {
        this(new AtomicReference<>(start.toInstant()), start.getZone());
    }

    private ManualClock(AtomicReference<Instant> now, ZoneId shownIn) {
        this.now = now;
        this.shownIn = shownIn;
    }

    /** A negative amount sets it back, as happens to real clocks. Any thread may call this. */
    public void advance(Duration amount) {
        now.updateAndGet(instant -> instant.plus(amount));
    }

    @Override
    public Instant instant() {
        return Objects.requireNonNull(now.get());
    }

    @Override
    public ZoneId getZone() {
        return shownIn;
    }

    /** The two clocks move together. */
    @Override
    public ManualClock withZone(ZoneId zone) {
        return new ManualClock(now, zone);
    }

    @Override
    public String toString() {
        return "ManualClock[" + instant().atZone(shownIn) + "]";
    }
}
