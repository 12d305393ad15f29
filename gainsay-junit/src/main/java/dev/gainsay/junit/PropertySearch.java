package dev.gainsay.junit;

import dev.gainsay.internal.catalog.Edition;
import dev.gainsay.internal.report.Input;
import dev.gainsay.internal.report.SearchReport;
import dev.gainsay.internal.search.Finding;
import dev.gainsay.internal.search.Findings;
import dev.gainsay.internal.search.FreeParts;
import dev.gainsay.internal.search.PhasedSearch;
import dev.gainsay.internal.search.Settings;
import dev.gainsay.internal.store.FailureStore;
import dev.gainsay.internal.store.StoredFailure;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.trial.Subject;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/** Searches one property, its stored failures first. It stores what fails, and throws unless the property passed. */
record PropertySearch(
        String title,
        Settings settings,
        PropertyArguments inputs,
        Subject subject,
        @Nullable FailureStore store) {

    /** {@code leads} are further inputs to try early, such as a prover's. */
    @SuppressWarnings("SystemOut") // Surefire keeps standard output, and drops report entries.
    void run(List<Choices> leads) {
        List<StoredFailure> stored = load();
        for (int format = 1; format < StoredFailure.LATEST; format++) {
            tryStored(stored, format, Settings.Reach.STORED);
        }
        Findings findings = search(settings, inFormat(stored, StoredFailure.LATEST), leads, StoredFailure.LATEST);
        SearchReport report =
                report(findings, "@Property(seed = " + findings.seed() + "L), or -Dgainsay.seed=" + findings.seed());
        if (findings.end() != Findings.End.PASSED) {
            throw report.error();
        } else if (report.isInformative()) {
            System.out.println(title + ": " + report);
        }
    }

    /** Runs each stored failure once. If none fails, the property is skipped, since it has not been searched. */
    void replay() {
        List<StoredFailure> stored = load();
        for (int format = StoredFailure.LATEST; format > 0; format--) {
            tryStored(stored, format, Settings.Reach.STORED_ONCE);
        }
        Assumptions.abort((stored.isEmpty() ? "No failure is stored" : "No stored input fails any more")
                + ", and with gainsay.replay nothing else is tried.");
    }

    private List<StoredFailure> load() {
        return store == null ? List.of() : store.load();
    }

    private static List<StoredFailure> inFormat(List<StoredFailure> stored, int format) {
        return stored.stream().filter(failure -> failure.format() == format).toList();
    }

    /** They are read by the rules of derivation that wrote them, so that they are the same values. */
    private void tryStored(List<StoredFailure> all, int format, Settings.Reach reach) {
        List<StoredFailure> stored = inFormat(all, format);
        if (store == null || stored.isEmpty()) {
            return;
        }
        String advice = format == StoredFailure.LATEST
                ? "-Dgainsay.replay=true"
                : "run it again. An earlier release stored this input; if it can no longer occur, delete "
                        + store.folder();
        SearchReport report = Edition.ofFormat(format).during(() -> {
            Findings findings = search(settings.limitedTo(reach), stored, List.of(), format);
            return findings.failures().isEmpty() ? null : report(findings, advice);
        });
        if (report != null) {
            throw report.error();
        }
    }

    private Findings search(Settings limits, List<StoredFailure> stored, List<Choices> leads, int format) {
        Findings findings = new PhasedSearch(limits, subject)
                .run(
                        Stream.concat(stored.stream().map(StoredFailure::choices), leads.stream())
                                .toList(),
                        (choices, draws) -> {
                            for (StoredFailure failure : stored) {
                                if (store != null && failure.choices().equals(choices)) {
                                    store.compare(failure, new Input(draws).lines());
                                }
                            }
                        });
        for (Finding finding : findings.failures()) {
            Choices choices = finding.choices();
            if (store != null && choices != null) {
                store.save(new StoredFailure(format, choices, new Input(finding.draws()).lines()));
            }
        }
        return findings;
    }

    private SearchReport report(Findings findings, String replay) {
        return new SearchReport(findings, FreeParts.of(findings, settings, subject), inputs::pin, replay);
    }
}
