package dev.gainsay.cli.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.report.internal.coverage.Coverage;
import dev.gainsay.report.internal.coverage.CoverageSummary;
import dev.gainsay.report.internal.coverage.Line;
import dev.gainsay.report.internal.coverage.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code gainsay covers}. */
@Command(name = "covers", description = "Lists the tests that reach a line, with its grade and the simplest input.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CoversCommand implements Callable<Integer> {
    private static final Pattern PLACE = Pattern.compile("(?:\\./)?(.+):([0-9]{1,9})");

    @ParentCommand
    private Main main;

    @Parameters(paramLabel = "FILE:LINE", description = "Such as Money.java:42, with as much of the path as you like.")
    private String place;

    @Mixin
    private final StoreOptions store = new StoreOptions();

    @Override
    public Integer call() {
        Matcher parts = PLACE.matcher(place.replace(File.separatorChar, '/'));
        if (!parts.matches()) {
            throw new BadInput(place + " names no line: write it as Money.java:42.");
        }
        Terminal terminal = main.terminal();
        try {
            Coverage coverage = store.coverage(terminal, StoreOptions.tree(terminal, List.of()));
            Path exact = terminal.workingDirectory()
                    .resolve(parts.group(1))
                    .toFile()
                    .getCanonicalFile()
                    .toPath();
            List<SourceFile> files = coverage.files().stream()
                    .filter(file -> ("/" + file.name()).endsWith("/" + parts.group(1)) || exact.equals(file.path()))
                    .toList();
            if (files.isEmpty()) {
                throw new BadInput(
                        "No code under test is from " + parts.group(1) + ": `gainsay report` lists the files.");
            }
            int number = Integer.parseInt(parts.group(2));
            for (SourceFile file : files) {
                Line line = file.lines().get(number);
                terminal.out()
                        .print(StoreOptions.printable(
                                line == null
                                        ? List.of(file.name() + ":" + number + " has no code")
                                        : CoverageSummary.of(coverage, file, number, line)));
            }
            return Exit.OK;
        } catch (IOException | InvalidPathException e) {
            throw BadInput.ofFile(e);
        }
    }
}
