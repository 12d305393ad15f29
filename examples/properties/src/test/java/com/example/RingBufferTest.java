package com.example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Check;
import dev.gainsay.Gens;
import dev.gainsay.state.StateMachine;
import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.jupiter.api.Test;

/** A deque is the model of a ring buffer. */
class RingBufferTest {
    private static final int CAPACITY = 3;

    @Test
    void theTailDoesNotWrapAround() {
        Check likeADeque = StateMachine.of(() -> new RingBuffer(CAPACITY), () -> new ArrayDeque<Integer>())
                .command(
                        "offer",
                        Gens.ints(),
                        RingBuffer::offer,
                        (deque, value) -> deque.size() < CAPACITY && deque.offer(value))
                .command("poll", RingBuffer::poll, Deque::poll)
                .invariant((buffer, deque) -> assertThat(buffer.size()).isEqualTo(deque.size()))
                .property();

        for (int seed = 1; seed <= 20; seed++) {
            assertThat(likeADeque.seed(seed).run().counterexample())
                    .as("" + seed)
                    .containsExactly(
                            "buffer.offer(0);",
                            "buffer.offer(0);",
                            "buffer.offer(0);",
                            "buffer.poll();",
                            "buffer.offer(1);",
                            "buffer.poll();",
                            "buffer.poll();");
        }
    }
}
