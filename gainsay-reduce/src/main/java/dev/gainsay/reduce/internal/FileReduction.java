package dev.gainsay.reduce.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.delete.Algorithm;
import dev.gainsay.internal.delete.Minimality;
import dev.gainsay.internal.delete.Reducer;
import dev.gainsay.internal.delete.Trials;
import dev.gainsay.internal.delete.Units;
import dev.gainsay.internal.delete.Windows;
import dev.gainsay.reduce.internal.syntax.Language;
import dev.gainsay.reduce.internal.syntax.SyntaxPasses;
import dev.gainsay.reduce.internal.text.Spaces;
import dev.gainsay.reduce.internal.text.Text;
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

    private final Session<Text> session;
    private final Trials<Text> trials;
    private final Settings settings;
    private final List<Runnable> passes = new ArrayList<>();

    private FileReduction(Session<Text> session, Trials<Text> trials, Settings settings) {
        this.session = session;
        this.trials = trials;
        this.settings = settings;
    }

    public static Summary run(Path name, Options options, Settings settings, Observer observer) throws IOException {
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
        var session = new Session<>(new FileSubject(file, settings, options.mayExecute()), settings, output, observer);
        var reduction = new FileReduction(session, session.begin(Text.of(Files.readAllBytes(file))), settings);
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

    private Summary reduce(Set<Unit> chosen, Language language) {
        Set<Unit> units = !chosen.isEmpty()
                ? chosen
                : isBinary(trials.best().bytes())
                        ? EnumSet.of(Unit.BYTES)
                        : EnumSet.range(Unit.SYNTAX, Unit.CHARACTERS);
        plan(units, new SyntaxPasses(trials, settings.algorithm(), language));
        Unit finest = Collections.max(units);
        Optional<Text> original = Optional.of(trials.best()).filter(text -> text.length() <= LARGEST_POLISHED);
        Function<Text, Units<Text>> split = text -> {
            session.enter("minimality");
            // The passes over nodes end only when they have tried each, so there is nothing left to establish.
            return finest == Unit.SYNTAX ? new Units<>(0, left -> null) : finest.split(text);
        };
        Function<Trials<Text>, Minimality> reduce = all -> new Reducer<>(all, split)
                .reduce(passes, settings.depth(), () -> original.map(split).orElse(null));
        return session.finish(trials, finest.singular(), reduce);
    }

    private static boolean isBinary(byte[] bytes) {
        return IntStream.range(0, Math.min(bytes.length, BINARY_PROBE)).anyMatch(at -> bytes[at] == 0);
    }

    private void plan(Set<Unit> units, SyntaxPasses syntax) {
        Algorithm algorithm = settings.algorithm();
        boolean knowsSyntax = units.contains(Unit.SYNTAX);
        if (knowsSyntax) {
            add("nodes", () -> {
                int before = trials.accepted();
                syntax.deleteNodes();
                if (trials.accepted() == before) {
                    session.enter("hoisting");
                    syntax.hoistNodes();
                }
            });
        }
        if (units.contains(Unit.LINES)) {
            add("lines", () -> Reducer.sweep(trials, algorithm, Unit.LINES::split));
        }
        if (units.contains(Unit.TOKENS)) {
            add("tokens", () -> Reducer.sweep(trials, algorithm, Unit.TOKENS::split));
            if (knowsSyntax) {
                polish("token runs", syntax::deleteTokenRuns);
            }
        }
        if (units.contains(Unit.CHARACTERS)) {
            polish("names", syntax::shortenNames);
            polish("spaces", () -> follow(Spaces.split(trials.best())));
            add("characters", () -> follow(Unit.CHARACTERS.split(trials.best())));
        }
        if (units.contains(Unit.BYTES)) {
            add("bytes", () -> {
                Reducer.sweep(trials, algorithm, Unit.BYTES::split);
                Units<Text> bytes = Unit.BYTES.split(trials.best());
                if (algorithm == Algorithm.ADAPTIVE) {
                    trials.follow(Windows.start(bytes.size(), WIDEST_RUN_OF_BYTES), bytes);
                }
            });
        }
    }

    private void follow(Units<Text> units) {
        trials.follow(settings.algorithm().start(units.size()), units);
    }

    private void polish(String name, Runnable pass) {
        add(name, () -> {
            if (trials.best().length() <= LARGEST_POLISHED) {
                pass.run();
            }
        });
    }

    private void add(String name, Runnable pass) {
        passes.add(() -> {
            session.enter(name);
            pass.run();
        });
    }
}
