package com.example;

import java.util.Optional;

/** An amount from 0 to {@link #MAX}. */
public record Coin(int value) {
    public static final int MAX = 1_000_000;

    /** Empty if the sum is too large. The bug: a sum of exactly {@code MAX} is not. */
    public Optional<Coin> add(Coin other) {
        int sum = value + other.value;
        return sum < MAX ? Optional.of(new Coin(sum)) : Optional.empty();
    }
}
