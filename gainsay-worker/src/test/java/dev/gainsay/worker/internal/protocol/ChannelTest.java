package dev.gainsay.worker.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.Gainsay;
import dev.gainsay.Gens;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ChannelTest {
    private static final AssignmentResult MESSAGE = new AssignmentResult(
            7,
            Map.of(1, 2),
            Map.of(),
            BitSet.valueOf(new long[] {5}),
            3,
            true,
            Set.of("note"),
            "obstacle",
            false,
            List.of());

    private static byte[] sent(Serializable message) throws IOException {
        var bytes = new ByteArrayOutputStream();
        new Channel(InputStream.nullInputStream(), bytes).send(message);
        return bytes.toByteArray();
    }

    private static <T> T received(byte[] bytes, Class<T> type) throws IOException {
        return new Channel(new ByteArrayInputStream(bytes), OutputStream.nullOutputStream()).receive(type);
    }

    @Test
    void takesAGarbledMessageForTheEndOfTheWorker() throws IOException {
        byte[] whole = sent(MESSAGE);
        assertThat(received(whole, AssignmentResult.class)).isEqualTo(MESSAGE);

        Gainsay.property(trial -> {
                    byte[] garbled = whole.clone();
                    garbled[trial.draw(Gens.uniformInts(0, whole.length - 1))] =
                            (byte) (int) trial.draw(Gens.uniformInts(0, 255));
                    assertThat(org.assertj.core.api.Assertions.catchThrowable(
                                    () -> received(garbled, AssignmentResult.class)))
                            .satisfiesAnyOf(
                                    thrown -> assertThat(thrown).isNull(),
                                    thrown -> assertThat(thrown).isInstanceOf(IOException.class));
                })
                .seed(1)
                .tries(3000)
                .check();
    }

    @Test
    void refusesClassesThatNoMessageHolds() throws IOException {
        byte[] foreign = sent(URI.create("a:b"));

        assertThatThrownBy(() -> received(foreign, Serializable.class)).isInstanceOf(InvalidClassException.class);
    }
}
