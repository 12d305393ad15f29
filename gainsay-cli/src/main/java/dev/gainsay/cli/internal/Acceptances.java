package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.Disk;
import dev.gainsay.project.internal.build.ProjectDataFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A text file of changes, a line for each: the method, then the old and the new fingerprint. The accepted changes that
 * users commit are one, and the findings of the last run, which {@code accept} copies from, are another.
 */
final class Acceptances {
    static final String FILE = "gainsay-accepted.txt";
    private static final String LAST_RUN = "findings.txt";
    private static final String HEADER =
            "# Gainsay accepted changes, format 1. Each line: method, old fingerprint, new fingerprint.\n";
    private static final Pattern FORMAT = Pattern.compile("#.*\\bformat (\\d+)\\b.*");
    private static final Pattern LINE = Pattern.compile(
            "([^\\s#]+#[^\\s(]+\\([^)]*\\))\\s+([0-9a-fA-F]{16}|none)\\s+([0-9a-fA-F]{16}|none)\\s*(#.*)?");
    private static final long MOST_BYTES = 16 << 20;

    private final Path project;

    Acceptances(Path project) {
        this.project = project;
    }

    Set<String> accepted() throws IOException {
        return read(project.resolve(FILE));
    }

    /** Empty if no run has left any. */
    Set<String> lastFindings() throws IOException {
        return read(project.resolve(".gainsay").resolve(LAST_RUN));
    }

    static List<String> findings(Report report) {
        Stream<String> found = Stream.of(report.with(Verdict.DIFFERS), report.with(Verdict.SLOWER), report.gone())
                .flatMap(List::stream)
                .map(MethodResult::signature);
        return Stream.concat(found, report.completeness().gaps().stream().map(Completeness.Gap::signature))
                .distinct()
                .toList();
    }

    void rememberFindings(Report report) throws IOException {
        List<String> findings = findings(report);
        if (!findings.isEmpty() || Files.isDirectory(project.resolve(".gainsay"))) {
            Disk.replace(
                    ProjectDataFolder.in(project).resolve(LAST_RUN),
                    draft -> Files.writeString(draft, HEADER + String.join("\n", findings) + "\n"));
        }
    }

    /** Appends the lines that the file lacks, and leaves the rest of it as it is. Returns them. */
    List<String> accept(Collection<String> signatures) throws IOException {
        Set<String> known = accepted();
        List<String> added = signatures.stream()
                .filter(signature -> !known.contains(signature))
                .sorted()
                .toList();
        if (!added.isEmpty()) {
            Path file = project.resolve(FILE);
            String before = text(file);
            String lead = before.isEmpty() ? HEADER : before.endsWith("\n") ? "" : "\n";
            String lines = lead + String.join("\n", added) + "\n";
            append(file, before.contains("\r\n") ? lines.replace("\n", "\r\n") : lines);
        }
        return added;
    }

    /** All or nothing: a full disk must not leave half a line, which every later run would refuse. */
    private static void append(Path file, String lines) throws IOException {
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file;
        Disk.replace(target, draft -> {
            if (exists) {
                Files.copy(target, draft, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
            }
            Files.writeString(draft, lines, StandardOpenOption.APPEND);
        });
    }

    private static String text(Path file) throws IOException {
        if (Files.exists(file) && Files.size(file) > MOST_BYTES) {
            throw new BadInput(file + " is larger than 16 MB: delete the lines of changes that have been merged.");
        }
        return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    }

    private static Set<String> read(Path file) throws IOException {
        Set<String> signatures = new LinkedHashSet<>();
        List<String> lines = text(file)
                .replace("\uFEFF", "")
                .replace('\u00A0', ' ')
                .lines()
                .map(String::strip)
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            Matcher format = FORMAT.matcher(lines.get(i));
            Matcher line = LINE.matcher(lines.get(i));
            if (i == 0 && format.matches() && !format.group(1).equals("1")) {
                throw new BadInput(file + " has format " + format.group(1)
                        + ", and this Gainsay reads format 1: use a newer Gainsay.");
            } else if (line.matches()) {
                signatures.add(line.group(1).replace(" ", "")
                        + (" " + line.group(2) + " " + line.group(3)).toLowerCase(Locale.ROOT));
            } else if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
                throw new BadInput(file + ", line " + (i + 1)
                        + ", is not a method and two fingerprints in UTF-8: mend or delete the line.");
            }
        }
        return signatures;
    }
}
