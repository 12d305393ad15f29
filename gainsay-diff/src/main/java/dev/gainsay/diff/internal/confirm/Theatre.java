package dev.gainsay.diff.internal.confirm;

import dev.gainsay.diff.internal.confirm.Replayer.Replay;
import dev.gainsay.diff.internal.confirm.Replayer.Replayed;
import dev.gainsay.diff.internal.confirm.Replayer.Stage;
import dev.gainsay.diff.internal.jvm.Channel;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.jvm.Guests;
import dev.gainsay.diff.internal.jvm.Guests.Guest;
import dev.gainsay.diff.internal.result.Ending;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps a replaying JVM for each environment, and replaces one that is spent. It serves one thread. */
final class Theatre {
    private final Guests guests;
    private final List<Environment> environments;
    private final Stage stage;
    private final List<String> options;
    private final Map<Environment, Guest> running = new HashMap<>();

    /** Takes each side's environment. */
    Theatre(Guests guests, List<Environment> environments, Stage stage, List<String> options) {
        this.guests = guests;
        this.environments = environments;
        this.stage = stage;
        this.options = options;
    }

    /** Starts the JVM for a side, if it is not running. */
    Guest open(int side) throws IOException {
        Guest guest = running.get(environments.get(side));
        if (guest == null) {
            guest = guests.start(environments.get(side), options, Replayer.class);
            running.put(environments.get(side), guest);
            guest.channel().send(stage);
        }
        return guest;
    }

    Ending replay(Replay replay) {
        Replayed replayed;
        try {
            Channel channel = open(replay.side()).channel();
            channel.send(replay);
            replayed = channel.receive(Replayed.class);
        } catch (IOException died) {
            replayed = new Replayed(Ending.of(Ending.Kind.UNKNOWN, "the JVM died"), true);
        }
        if (replayed.spent()) {
            Stream.ofNullable(running.remove(environments.get(replay.side()))).forEach(Guest::close);
        }
        return replayed.ending();
    }
}
