package dev.gainsay.reduce.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.process.Child;
import dev.gainsay.reduce.internal.command.CandidateExecutionCheck;
import dev.gainsay.reduce.internal.command.CommandLineRun;
import dev.gainsay.reduce.internal.text.ByteSlices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Hands a candidate to the command as a file with the original's name, which compilers care about.
 *
 * <p>The command runs in the user's folder, so that its relative paths hold. A C-Reduce style script, and a command
 * that executes the candidate, run in the candidate's.
 */
final class FileSubject implements ReductionRun.Reducible<ByteSlices> {
    private final ReduceSettings settings;
    private final boolean isExecuted;
    private final boolean isNamed;
    private final String name;

    FileSubject(Path file, ReduceSettings settings, boolean mayExecute) throws IOException {
        List<String> command = settings.command();
        this.settings = settings;
        this.isExecuted = mayExecute;
        this.isNamed = command.stream().anyMatch(word -> word.contains(CandidateExecutionCheck.CANDIDATE));
        String own = file.getFileName().toString();
        // Inside a longer argument the name may reach a shell, and must not be read as code there.
        boolean isEmbedded = command.stream()
                .anyMatch(word -> word.contains(CandidateExecutionCheck.CANDIDATE)
                        && !word.equals(CandidateExecutionCheck.CANDIDATE));
        this.name = isEmbedded && !settings.expectation().script() ? own.replaceAll("[^\\w.-]", "_") : own;
        if (CandidateExecutionCheck.executesCandidate(command) && !mayExecute) {
            throw new BadInput("This command executes the candidate, and a script with parts cut out can do harm"
                    + " (rm -r /tmp/x becomes rm -r /): add --allow-execution, best inside a container.");
        }
        if (!command.get(0).contains(CandidateExecutionCheck.CANDIDATE)) {
            CommandLineRun.checkProgram(command.get(0), settings.workingDirectory());
        }
        if (!isNamed) {
            refuseIfNamed(file);
        }
    }

    private void refuseIfNamed(Path file) throws IOException {
        for (String word : settings.command()) {
            Path path = Child.pathIn(settings.workingDirectory(), word).orElse(settings.workingDirectory());
            boolean findsCandidate = settings.expectation().script() && isCandidatesName(word);
            if (!findsCandidate && Files.exists(path) && Files.isSameFile(path, file)) {
                throw new BadInput("The command names " + word
                        + " itself, so it would never see a candidate: write {} in its place.");
            }
        }
    }

    @Override
    public CommandLineRun stage(ByteSlices candidate, Path folder) throws IOException {
        Path file = folder.resolve(name);
        candidate.writeTo(file);
        file.toFile().setExecutable(isExecuted);
        boolean runsThere = isExecuted || settings.expectation().script();
        List<String> arguments = new ArrayList<>();
        for (String word : settings.command()) {
            boolean movesAway = runsThere && isUsersFile(word, arguments.isEmpty());
            arguments.add(
                    movesAway
                            ? settings.workingDirectory().resolve(word).toString()
                            : word.replace(CandidateExecutionCheck.CANDIDATE, file.toString()));
        }
        return new CommandLineRun(
                arguments,
                runsThere ? folder : settings.workingDirectory(),
                isNamed ? Optional.empty() : Optional.of(file),
                isExecuted);
    }

    /** As the script in {@code sh test.sh}, which must still be found from the candidate's folder. */
    private boolean isUsersFile(String word, boolean isProgram) {
        Path here = settings.workingDirectory();
        Optional<Path> file = isProgram ? Child.find(word, here) : Child.pathIn(here, word);
        return (!isProgram || Child.isPath(word))
                && !isCandidatesName(word)
                && file.filter(Files::isRegularFile).isPresent();
    }

    private boolean isCandidatesName(String word) {
        return Child.pathIn(Path.of(""), word).map(Path::normalize).equals(Optional.of(Path.of(name)));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isProject() {
        return false;
    }

    @Override
    public Object key(ByteSlices candidate) {
        return candidate.digest();
    }

    @Override
    public int size(ByteSlices candidate) {
        return candidate.length();
    }

    @Override
    public ByteSlices content(ByteSlices candidate) {
        return candidate;
    }
}
