package dev.gainsay.worker.internal.record;

import dev.gainsay.worker.internal.protocol.SeedTerm;
import java.util.List;

/**
 * Something that made or changed an object. Its terms name objects by their {@link TrackedObject#id}.
 *
 * @param order greater for a later step
 * @param answers what mocks answered meanwhile
 * @param reaches whether changed code ran
 */
record RecordedStep(long order, SeedTerm term, List<MockAnswer> answers, boolean reaches) {
    record MockAnswer(TrackedObject mock, SeedTerm answer) {}
}
