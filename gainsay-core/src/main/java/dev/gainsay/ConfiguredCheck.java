package dev.gainsay;

import dev.gainsay.internal.constants.PropertyCode;
import dev.gainsay.internal.report.SearchReport;
import dev.gainsay.internal.search.FreeParts;
import dev.gainsay.internal.search.PhasedSearch;
import dev.gainsay.internal.search.Settings;
import dev.gainsay.internal.trial.Frames;
import dev.gainsay.internal.trial.InternalAccess;
import dev.gainsay.internal.trial.Subject;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A subject and settings that no one else holds. */
final class ConfiguredCheck implements Check, InternalAccess {
    private final Subject subject;
    private final Settings settings;
    private final CheckOrigin origin;

    private ConfiguredCheck(Subject subject, Settings settings, CheckOrigin origin) {
        this.origin = origin;
        this.subject = subject;
        this.settings = settings;
    }

    /** {@code code} is a piece of the user's, such as the body. */
    static Check of(Object code, Subject subject) {
        Settings settings = new Settings();
        settings.home = code.getClass();
        settings.code = PropertyCode.ofFunctions(code, subject);
        return new ConfiguredCheck(subject, settings, CheckOrigin.here());
    }

    private Check with(Consumer<Settings> change) {
        Settings copy = settings.copy();
        try {
            change.accept(copy);
        } catch (IllegalArgumentException refused) {
            origin.settle();
            throw refused;
        }
        return new ConfiguredCheck(subject, copy, origin.ofCopy());
    }

    @Override
    public Object backing() {
        origin.settle();
        return subject;
    }

    @Override
    public Check tries(int count) {
        return with(copy -> copy.tries(count));
    }

    @Override
    public Check seed(long seed) {
        return with(copy -> copy.seed = seed);
    }

    @Override
    public Check budget(Duration time) {
        return with(copy -> {
            copy.budget(time);
            copy.ownThread = true;
        });
    }

    @Override
    public Check timeout(Duration time) {
        return with(copy -> {
            copy.timeout(time);
            copy.ownThread = true;
        });
    }

    @Override
    public Check checkCoverage() {
        return with(copy -> copy.checkCoverage = true);
    }

    @Override
    public Check checkCoverage(double certainty) {
        return with(copy -> copy.certainty(certainty)).checkCoverage();
    }

    @Override
    public Check guided() {
        Class<?> caller = Frames.callerClass();
        return with(copy -> {
            copy.guided = true;
            copy.home = Frames.isOurs(copy.home.getName()) ? caller : copy.home;
        });
    }

    @Override
    public Check labelExamples() {
        return with(copy -> copy.labelExamples = true);
    }

    @Override
    public Check complete() {
        return with(copy -> copy.complete = true);
    }

    @Override
    public Check example(Supplier<? extends List<?>> draws) {
        return with(copy -> copy.examples =
                Stream.concat(copy.examples.stream(), Stream.of(draws)).toList());
    }

    @Override
    public Result run() {
        Result result = search();
        if (result.status() == Status.FAILED) {
            CheckOrigin.refuseDropping(result);
        }
        return result;
    }

    private Result search() {
        origin.settle();
        return new Result(new PhasedSearch(settings, subject).run(List.of(), (choices, draws) -> {}));
    }

    @Override
    @SuppressWarnings("SystemOut")
    public void check() {
        Result result = search();
        SearchReport report = result.report(FreeParts.of(result.findings(), settings, subject));
        if (result.status() != Status.PASSED) {
            throw report.error();
        } else if (report.isInformative()) {
            System.out.println(report);
        }
    }
}
