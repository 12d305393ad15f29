package com.example;

import org.jspecify.annotations.Nullable;

/** A queue of fixed capacity. */
public final class RingBuffer {
    private final int[] slots;
    private int head;
    private int tail;
    private int size;

    public RingBuffer(int capacity) {
        slots = new int[capacity];
    }

    /** False if it is full. */
    public boolean offer(int value) {
        if (size == slots.length) {
            return false;
        }
        slots[tail] = value;
        // The bug: past the last slot, the tail stays where it is and does not wrap around.
        tail = Math.min(tail + 1, slots.length - 1);
        size++;
        return true;
    }

    /** Null if it is empty. */
    public @Nullable Integer poll() {
        if (size == 0) {
            return null;
        }
        int value = slots[head];
        head = (head + 1) % slots.length;
        size--;
        return value;
    }

    public int size() {
        return size;
    }
}
