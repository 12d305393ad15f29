package dev.gainsay.worker.internal.record;

import dev.gainsay.worker.internal.protocol.SeedTerm;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A call from outside that has not ended yet. */
final class OpenCall {
    final CallSite site;
    final SeedTerm term;

    /** The receiver and arguments that it may change, with their states when it began. */
    final Map<TrackedObject, Long> states = new LinkedHashMap<>();

    final List<RecordedStep.MockAnswer> answers = new ArrayList<>();

    /** Whether changed code has run. */
    boolean reaches;

    OpenCall(CallSite site, SeedTerm term) {
        this.site = site;
        this.term = term;
    }
}
