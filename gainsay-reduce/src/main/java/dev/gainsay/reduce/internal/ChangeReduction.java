package dev.gainsay.reduce.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.delete.Ranges;
import dev.gainsay.internal.delete.Reducer;
import dev.gainsay.project.internal.build.ProjectDataFolder;
import dev.gainsay.project.internal.process.Child;
import dev.gainsay.project.internal.tree.Commit;
import dev.gainsay.project.internal.tree.Repository;
import dev.gainsay.reduce.internal.change.WorkingTreeChange;
import dev.gainsay.reduce.internal.command.CandidateExecutionCheck;
import dev.gainsay.reduce.internal.command.CommandLineRun;
import dev.gainsay.reduce.internal.text.ByteSlices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the fewest hunks between a revision and the working tree that break a command. Each run gets a new copy. */
public final class ChangeReduction implements ReductionRun.Reducible<Ranges> {
    private static final String NAME_CHARACTER = "[\\p{L}\\p{N}_.~+@-]";

    /** Where no name goes before, or only an option such as {@code -I} or the mark of an argument file. */
    private static final String PATH_START = "(?:(?<!" + NAME_CHARACTER + ")|(?<=(?:^|\\s)(?:-[A-Za-z]|@)))";

    private final WorkingTreeChange change;
    private final ReduceSettings settings;
    private final Path top;
    private final String subfolder;

    private ChangeReduction(WorkingTreeChange change, ReduceSettings settings, Repository repository)
            throws IOException {
        this.change = change;
        this.settings = settings;
        this.top = repository.top();
        this.subfolder = repository.pathOf(settings.workingDirectory());
    }

    public static ReductionSummary run(String revision, ReduceSettings settings, ReductionListener observer)
            throws IOException {
        if (settings.command().contains(CandidateExecutionCheck.CANDIDATE)) {
            throw new BadInput(
                    "With --changes the command runs in a copy of the project, and {} stands for nothing: leave it out.");
        }
        CommandLineRun.checkProgram(settings.command().get(0), settings.workingDirectory());
        Repository repository = Repository.around(settings.workingDirectory())
                .orElseThrow(() -> new BadInput("git finds no repository at " + settings.workingDirectory()
                        + ": run --changes in your project."));
        Commit base = repository.base(revision, "HEAD");
        OutputFile output = settings.output().isPresent()
                ? OutputFile.at(settings.workingDirectory()
                        .toRealPath()
                        .resolve(settings.output().get())
                        .normalize())
                : OutputFile.beside(ProjectDataFolder.in(repository.top()).resolve("changes.patch"));
        WorkingTreeChange change = WorkingTreeChange.since(base, output.path());
        if (change.hunks() == 0) {
            throw new BadInput("The working tree does not differ from " + revision
                    + ": name the revision on which the command passed.");
        }
        var session = new ReductionRun<>(new ChangeReduction(change, settings, repository), settings, output, observer);
        session.enter("hunks");
        ReductionSummary summary = session.finish(
                session.begin(Ranges.of(0, change.hunks())),
                "hunk",
                trials -> Reducer.sequence(trials, settings.algorithm(), settings.depth()));
        if (summary.after() == 0) {
            Files.delete(output.path());
            throw new BadInput("The command fails the same way with none of the changes since " + revision
                    + ": name a revision on which it passes, and mind that files which git ignores are not copied.");
        }
        return summary;
    }

    /** An absolute path in the checkout, anywhere in an argument, is pointed at the copy, so the checkout is never built. */
    @Override
    public CommandLineRun stage(Ranges hunks, Path folder) throws IOException {
        Path copy = folder.resolve(String.valueOf(top.getFileName()));
        change.checkOut(hunks, copy);
        List<String> arguments =
                settings.command().stream().map(word -> moved(word, copy)).toList();
        return new CommandLineRun(arguments, Files.createDirectories(copy.resolve(subfolder)), Optional.empty(), false);
    }

    private String moved(String word, Path copy) {
        Path own = Child.pathIn(settings.workingDirectory(), word).orElse(null);
        if (own == null) {
            return pointedAt(copy, word);
        }
        boolean isBeside = Path.of(word).isAbsolute() && !own.startsWith(top) && Files.exists(own);
        String pointed = isBeside ? word : pointedAt(copy, word);
        if (!pointed.equals(word)) {
            return pointed;
        }
        // A script outside the checkout, as ../test.sh, is not beside the copy.
        boolean isElsewhere = Child.isPath(word)
                && Files.isRegularFile(own)
                && !own.normalize().startsWith(top);
        return isElsewhere ? own.toString() : word;
    }

    /** The checkout's path counts, also with its spaces escaped for a shell, unless it is part of another path. */
    private String pointedAt(Path copy, String word) {
        String plain = top.toString();
        String either = Pattern.quote(plain) + "|" + Pattern.quote(plain.replace(" ", "\\ "));
        return Pattern.compile(PATH_START + "(?:" + either + ")(?!" + NAME_CHARACTER + ")")
                .matcher(word)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().equals(plain)
                                ? copy.toString()
                                : copy.toString().replace(" ", "\\ ")));
    }

    @Override
    public String name() {
        return "the working tree";
    }

    @Override
    public boolean isProject() {
        return true;
    }

    @Override
    public Object key(Ranges hunks) {
        return hunks;
    }

    @Override
    public int size(Ranges hunks) {
        return hunks.size();
    }

    @Override
    public ByteSlices content(Ranges hunks) throws IOException {
        return ByteSlices.of(change.patch(hunks));
    }
}
