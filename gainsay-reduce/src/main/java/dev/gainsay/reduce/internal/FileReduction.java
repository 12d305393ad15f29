package dev.gainsay.reduce.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.delete.Algorithm;
import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.internal.delete.Minimality;
import dev.gainsay.internal.delete.Reducer;
import dev.gainsay.internal.delete.Units;
import dev.gainsay.internal.delete.Windows;
import dev.gainsay.reduce.internal.syntax.Language;
import dev.gainsay.reduce.internal.syntax.SyntaxPasses;
import dev.gainsay.reduce.internal.text.ByteSlices;
import dev.gainsay.reduce.internal.text.Spaces;
import dev.gainsay.reduce.internal.text.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reduces one file. */
public final class FileReduction {
    /**
     * How to treat the file.
     *
     * @param units empty for all that suit it
     * @param language empty to go by its name
     * @param mayExecute whether the command may execute candidates
     */
    public record Options(Set<Unit> units, Optional<Language> language, boolean mayExecute) {}

    private static final long LARGEST_FILE = 1L << 30;
    private static final int HEAP_PER_BYTE = 4;

    /** As for git, a file is binary if it has a zero byte this near its start. */
    private static final int BINARY_PROBE = 8000;

    /** Passes that hold something for every word wait until the text is this small. */
    private static final int LARGEST_POLISHED = 1 << 20;

    private static final int WIDEST_RUN_OF_BYTES = 4;

    private final ReductionRun<ByteSlices> session;
    private final CandidateTester<ByteSlices> trials;
    private final ReduceSettings settings;
    private final Path folder;
    private final List<Runnable> passes = new ArrayList<>();
    private int acceptedBeforeRound;
    private boolean triedHeaders;

    private FileReduction(
            ReductionRun<ByteSlices> session,
            CandidateTester<ByteSlices> trials,
            ReduceSettings settings,
            Path folder) {
        this.folder = folder;
        this.session = session;
        this.trials = trials;
        this.settings = settings;
    }

    public static ReductionSummary run(Path name, Options options, ReduceSettings settings, ReductionListener observer)
            throws IOException {
        Path file = settings.workingDirectory().resolve(name);
        check(name, file);
        if (options.units().equals(Set.of(Unit.SYNTAX)) && settings.depth() > 1) {
            throw new BadInput("--minimal counts lines, tokens, characters or bytes: add one of them to --units.");
        }
        OutputFile output = settings.output()
                .map(settings.workingDirectory()::resolve)
                .map(OutputFile::at)
                .orElseGet(() -> OutputFile.beside(file));
        if (Files.exists(output.path()) && Files.isSameFile(output.path(), file)) {
            throw new BadInput(
                    "The output would replace " + name + ", which is never written to: give --output another file.");
        }
        var session =
                new ReductionRun<>(new FileSubject(file, settings, options.mayExecute()), settings, output, observer);
        var reduction = new FileReduction(
                session, session.begin(ByteSlices.of(Files.readAllBytes(file))), settings, file.resolveSibling("."));
        return reduction.reduce(
                options.units(),
                options.language().orElse(Language.of(file.getFileName().toString())));
    }

    private static void check(Path name, Path file) throws IOException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new BadInput(
                    Files.exists(file)
                            ? name + " is not a plain file that can be read: name one."
                            : "There is no file " + name + ": check the path.");
        }
        long size = Files.size(file);
        if (size == 0) {
            throw new BadInput(name + " is empty, so there is nothing to reduce: name the input that fails.");
        }
        if (size > LARGEST_FILE) {
            throw new BadInput(name + " is larger than 1 GiB: cut it down first, for instance with split.");
        }
        if (size * HEAP_PER_BYTE > Runtime.getRuntime().maxMemory()) {
            throw new BadInput(name + " needs a larger heap: set GAINSAY_OPTS=-Xmx"
                    + (((size * (HEAP_PER_BYTE + 1)) >> 20) + 1) + "m.");
        }
    }

    private ReductionSummary reduce(Set<Unit> chosen, Language language) {
        Set<Unit> units = !chosen.isEmpty()
                ? chosen
                : isBinary(trials.best().bytes())
                        ? EnumSet.of(Unit.BYTES)
                        : EnumSet.range(Unit.SYNTAX, Unit.CHARACTERS);
        plan(units, new SyntaxPasses(trials, settings.algorithm(), language));
        Unit finest = Collections.max(units);
        Optional<ByteSlices> original = Optional.of(trials.best()).filter(text -> text.length() <= LARGEST_POLISHED);
        Function<ByteSlices, Units<ByteSlices>> split = text -> {
            session.enter("minimality");
            // The passes over nodes end only when they have tried each, so there is nothing left to establish.
            return finest == Unit.SYNTAX ? new Units<>(0, left -> null) : finest.split(text);
        };
        Function<CandidateTester<ByteSlices>, Minimality> reduce = all -> new Reducer<>(all, split)
                .reduce(passes, settings.depth(), () -> original.map(split).orElse(null));
        return session.finish(trials, finest.singular(), reduce);
    }

    private static boolean isBinary(byte[] bytes) {
        return IntStream.range(0, Math.min(bytes.length, BINARY_PROBE)).anyMatch(at -> bytes[at] == 0);
    }

    private void plan(Set<Unit> units, SyntaxPasses syntax) {
        Algorithm algorithm = settings.algorithm();
        boolean knowsSyntax = units.contains(Unit.SYNTAX);
        // Neighbours that can only go together are mostly nodes. With a real syntax, trying them is a last resort.
        boolean hasTree = knowsSyntax && syntax.language() != Language.OTHER;
        List<Unit> flat =
                Stream.of(Unit.LINES, Unit.TOKENS).filter(units::contains).toList();
        passes.add(() -> acceptedBeforeRound = trials.accepted());
        boolean rewrites = knowsSyntax
                && units.contains(Unit.CHARACTERS)
                && syntax.language().isCode();
        boolean rewritesC = rewrites && syntax.language() == Language.C;
        if (rewritesC) {
            polish("nodes", () -> inlineHeaders(syntax));
        }
        if (knowsSyntax) {
            add("nodes", () -> {
                int before = trials.accepted();
                syntax.deleteNodes();
                if (rewritesC) {
                    whileSmall("structs", syntax::dissolveStructs);
                    whileSmall("typedefs", syntax::inlineTypedefs);
                }
                if (rewrites) {
                    whileSmall("arguments", syntax::deleteArguments);
                }
                if (trials.accepted() == before) {
                    session.enter("hoisting");
                    syntax.hoistNodes();
                }
            });
        }
        if (rewrites) {
            polish("blanks", syntax::blankNodes);
        }
        for (Unit unit : flat) {
            add(
                    unit.singular() + "s",
                    hasTree
                            ? () -> follow(unit.split(trials.best()))
                            : () -> Reducer.sweep(trials, algorithm, unit::split));
        }
        if (knowsSyntax && units.contains(Unit.TOKENS)) {
            polish("token runs", syntax::deleteTokenRuns);
        }
        if (units.contains(Unit.CHARACTERS)) {
            polish("names", syntax::shortenNames);
            polish("spaces", () -> follow(Spaces.split(trials.best())));
            add("characters", () -> follow(Unit.CHARACTERS.split(trials.best())));
        }
        for (Unit unit : hasTree ? flat : List.<Unit>of()) {
            add(unit.singular() + "s", () -> {
                if (trials.accepted() == acceptedBeforeRound) {
                    Reducer.sweep(trials, algorithm, unit::split);
                }
            });
        }
        if (units.contains(Unit.BYTES)) {
            add("bytes", () -> {
                Reducer.sweep(trials, algorithm, Unit.BYTES::split);
                Units<ByteSlices> bytes = Unit.BYTES.split(trials.best());
                if (algorithm == Algorithm.ADAPTIVE) {
                    trials.follow(Windows.start(bytes.size(), WIDEST_RUN_OF_BYTES), bytes);
                }
            });
        }
    }

    /** Once, and when most uses of the headers have gone. */
    private void inlineHeaders(SyntaxPasses syntax) {
        if (!triedHeaders) {
            triedHeaders = true;
            syntax.deleteNodes();
            session.enter("headers");
            Headers.inline(trials.best(), folder).ifPresent(text -> session.detour(trials, text, syntax::deleteNodes));
        }
    }

    private void follow(Units<ByteSlices> units) {
        trials.follow(settings.algorithm().start(units.size()), units);
    }

    private void polish(String name, Runnable pass) {
        passes.add(() -> whileSmall(name, pass));
    }

    private void whileSmall(String name, Runnable pass) {
        session.enter(name);
        for (int before = -1; before < trials.accepted() && trials.best().length() <= LARGEST_POLISHED; ) {
            before = trials.accepted();
            pass.run();
        }
    }

    private void add(String name, Runnable pass) {
        passes.add(() -> {
            session.enter(name);
            pass.run();
        });
    }
}
