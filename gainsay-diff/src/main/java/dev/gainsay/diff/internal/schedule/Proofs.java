package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.prove.internal.Prover;
import dev.gainsay.prove.internal.Verdict;
import dev.gainsay.prove.internal.Verdict.Open;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tries to prove, in the background, each method in which the first moments of the search found nothing. All get a short
 * try first; those that were pressed for time then get a long one. Among many methods a glance comes before both, so that
 * a few hard proofs do not keep the easy ones waiting.
 */
public final class Proofs implements AutoCloseable {
    private static final long SHORT_MILLIS = 2500;
    private static final long GLANCE_MILLIS = 200;
    private static final long REACH_MILLIS = 1000;

    private final Agenda agenda;
    private final Thread thread;

    /** Takes no thesis where nothing can be proved. */
    public Proofs(Agenda agenda, @Nullable Thesis thesis, Consumer<String> warnings, Consumer<Throwable> fault) {
        this.agenda = agenda;
        thread = new Thread(
                () -> {
                    try (Prover prover = new Prover(warnings)) {
                        boolean more = true;
                        while (thesis != null && more) {
                            more = attemptNext(prover, thesis);
                        }
                    } catch (InterruptedException over) {
                        // The run has ended.
                    } catch (RuntimeException | Error e) {
                        fault.accept(e);
                    }
                },
                "gainsay-proofs");
        thread.setDaemon(true);
        agenda.expectProofs(thesis != null);
        thread.start();
    }

    private boolean attemptNext(Prover prover, Thesis thesis) throws InterruptedException {
        Agenda.Brief brief = agenda.nextToProve();
        if (brief == null) {
            return false;
        }
        prover.warmUp();
        Target target = brief.target();
        long most = switch (brief.attemptsLeft()) {
            case 1 -> Long.MAX_VALUE;
            case 2 -> SHORT_MILLIS;
            default -> GLANCE_MILLIS;
        };
        Duration budget = Duration.ofMillis(Math.min(brief.millis(), most));
        long start = System.nanoTime();
        Verdict verdict = thesis.prove(prover, target, budget);
        boolean hurried = System.nanoTime() - start > budget.toNanos() / 10;
        boolean demandMet = false;
        List<List<@Nullable Object>> leads = new ArrayList<>();
        if (verdict instanceof Open open) {
            agenda.follow(target, open.leads());
            demandMet = brief.demands() && thesis.provesDemanded(prover, target, budget);
            BitSet unreached = agenda.unreached(target);
            if (!unreached.isEmpty() && (brief.attemptsLeft() == 2 || (brief.attemptsLeft() > 2 && !hurried))) {
                leads.addAll(thesis.reach(
                        prover, target, unreached, Duration.ofMillis(Math.min(brief.millis(), REACH_MILLIS))));
            }
        }
        agenda.follow(target, leads);
        agenda.attempted(target, verdict, hurried, demandMet, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        return true;
    }

    @Override
    public void close() throws InterruptedException {
        thread.interrupt();
        thread.join(1000);
    }
}
