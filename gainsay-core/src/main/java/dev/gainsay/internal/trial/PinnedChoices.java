package dev.gainsay.internal.trial;

import dev.gainsay.internal.tape.Choices;

/** Stands in a pinned input for the value that the draw's own generator makes from these choices. */
public record PinnedChoices(Choices choices) {}
