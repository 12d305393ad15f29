package dev.gainsay;

import dev.gainsay.internal.schedule.Scheduler;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.InternalAccess;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's view of an attempt. */
final class LiveTrial implements Trial, InternalAccess {
    private final Attempt attempt;

    private LiveTrial(Attempt attempt) {
        this.attempt = attempt;
    }

    static Trial of(Attempt attempt) {
        return (Trial) attempt.face(LiveTrial::new);
    }

    @Override
    public Object backing() {
        return attempt;
    }

    @Override
    public <T extends @Nullable Object> T draw(Gen<T> gen) {
        return attempt.draw(PlannedGen.plan(gen), null);
    }

    @Override
    public <T extends @Nullable Object> T draw(String name, Gen<T> gen) {
        return attempt.draw(PlannedGen.plan(gen), name);
    }

    @Override
    public void assume(boolean condition) {
        attempt.assume(condition);
    }

    @Override
    public void note(String text) {
        attempt.note(String.valueOf(text));
    }

    @Override
    public void label(String text) {
        attempt.marks().label(text, true);
    }

    @Override
    public void label(String table, String text) {
        attempt.marks().cell(table, text);
    }

    @Override
    public void classify(boolean condition, String label) {
        attempt.marks().label(label, condition);
    }

    @Override
    public void cover(double percent, boolean condition, String label) {
        attempt.marks().require(label, percent);
        classify(condition, label);
    }

    @Override
    public void target(double score) {
        attempt.marks().target(score);
    }

    @Override
    public void inParallel(Task... tasks) {
        attempt.schedules()
                .run(
                        attempt.tape(),
                        Stream.of(tasks).<Scheduler.Work>map(task -> task::run).toList());
    }
}
