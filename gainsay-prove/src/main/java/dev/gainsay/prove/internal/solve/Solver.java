package dev.gainsay.prove.internal.solve;

import dev.gainsay.prove.internal.solve.Satisfiability.Kind;
import dev.gainsay.prove.internal.term.Term;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Asks Z3, which starts at the first question. If it does not load, or keeps crashing, every answer is "unknown" and
 * there is one warning. It is for one thread at a time.
 */
public final class Solver implements AutoCloseable {
    private static final Pattern VALUE =
            Pattern.compile("\\(t(\\d+)\\s+(?:#x(\\p{XDigit}+)|(true|false)|(\\(-\\s+)?(\\d+))\\)");
    private static final Duration GRACE = Duration.ofMillis(700);
    private static final int MAX_CRASHES = 3;

    /** Z3's general engine starts sooner than the one it would choose, and each decides some formulas that the other cannot. */
    private static final String CHECK = "(check-sat-using (or-else (try-for SMT 250) (try-for default %s) SMT))"
            .replace("SMT", "(then simplify propagate-values solve-eqs smt)");

    private static final String CHECK_NUMBERS = "(check-sat-using smt)";

    /** Z3 counts its own steps, and does a few thousand in a millisecond. This stops it where its clock does not. */
    private static final long STEPS_PER_MILLISECOND = 50_000;

    private final List<Path> classPath;
    private final Consumer<String> warnings;
    private @Nullable SolverProcess process;
    private int crashes;

    /** Whether Z3 is known to load, so that a question need not wait past its deadline to find out. */
    private boolean loads;

    public Solver(Consumer<String> warnings) {
        this(SolverProcess.ownClassPath(), warnings);
    }

    /** A solver whose process has the given class path. */
    public Solver(List<Path> classPath, Consumer<String> warnings) {
        this.classPath = classPath;
        this.warnings = warnings;
    }

    public void start() {
        if (works() && (process == null || isStillRestarting(Duration.ZERO))) {
            var unused = ask("(reset)", Duration.ofSeconds(5));
        }
    }

    public boolean works() {
        return crashes < MAX_CRASHES;
    }

    /**
     * Whether a formula can be true.
     *
     * @param asked the scalar terms whose values are wanted if it can
     */
    Satisfiability solve(Term formula, Collection<Term> asked, Precision precision, Duration limit) {
        if (!works() || limit.toMillis() <= 0) {
            return Satisfiability.UNKNOWN;
        }
        SmtScript script = new SmtScript(precision);
        script.require(formula);
        List<Term> unknowns =
                asked.stream().filter(term -> !term.isConstant()).distinct().toList();
        String names = unknowns.stream().map(script::name).collect(Collectors.joining(" "));
        String text = script.text();
        String reply = ask(
                "(reset)(set-option :timeout %s)(set-option :rlimit %s)%s%s"
                        .formatted(
                                limit.toMillis(),
                                Math.min(Integer.MAX_VALUE, limit.toMillis() * STEPS_PER_MILLISECOND),
                                text,
                                precision == Precision.NUMBERS
                                        ? CHECK_NUMBERS
                                        : CHECK.formatted(limit.toMillis() / 2 + 1)),
                limit);
        // Anything but the bare word, an error before it above all, settles nothing.
        if (reply.equals("unsat")) {
            return Satisfiability.IMPOSSIBLE;
        } else if (!reply.equals("sat")) {
            return Satisfiability.UNKNOWN;
        }
        Map<Term, Long> model =
                unknowns.isEmpty() ? Map.of() : model(unknowns, ask("(get-value (" + names + "))", limit));
        return model.size() < unknowns.size()
                ? Satisfiability.UNKNOWN
                : new Satisfiability(script.blurred() ? Kind.PLAUSIBLE : Kind.POSSIBLE, model);
    }

    /** A process that overran was ended, and the next takes a while to load. This waits so long for it. */
    boolean isStillRestarting(Duration patience) {
        try {
            if (loads && works() && process == null) {
                process = new SolverProcess(classPath);
            }
            return loads && process != null && !process.awaitReady(patience);
        } catch (IOException e) {
            // The question finds that out again, and reports it.
            close();
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    private static Map<Term, Long> model(List<Term> asked, String reply) {
        Map<Integer, Term> byId = asked.stream().collect(Collectors.toMap(Term::id, term -> term));
        Map<Term, Long> model = new HashMap<>();
        for (Matcher value = VALUE.matcher(reply); value.find(); ) {
            Term term = Objects.requireNonNull(byId.get(Integer.valueOf(value.group(1))));
            model.put(term, term.sort().wrap(bits(value)));
        }
        return model;
    }

    private static long bits(Matcher value) {
        if (value.group(2) != null) {
            return HexFormat.fromHexDigitsToLong(value.group(2));
        } else if (value.group(3) != null) {
            return value.group(3).equals("true") ? 1 : 0;
        }
        return new BigInteger(value.group(5)).longValue() * (value.group(4) == null ? 1 : -1);
    }

    private String ask(String script, Duration limit) {
        boolean loaded = false;
        try {
            if (process == null) {
                process = new SolverProcess(classPath);
            }
            loaded = process.awaitReady(Duration.ofSeconds(30));
            if (!loaded) {
                throw new IOException("did not load");
            }
            loads = true;
            String reply = process.ask(script, limit.plus(GRACE));
            if (reply != null && !reply.startsWith("error")) {
                return reply.strip();
            }
        } catch (IOException e) {
            if (crashes == 0) {
                warnings.accept(
                        loaded
                                ? "The solver Z3 crashed, so some methods that it might have proved are only tested."
                                : "The solver Z3 did not load on this machine, so only the simplest proofs are made. Testing goes on.");
            }
            crashes = loaded ? crashes + 1 : MAX_CRASHES;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        close();
        return "";
    }

    @Override
    public void close() {
        if (process != null) {
            process.close();
            process = null;
        }
    }
}
