package dev.gainsay.reduce.internal.command;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names the error in a command's output, without the details that change as the input shrinks: an exception's class
 * and top frame but not its message, a compiler's complaint but not its line.
 */
final class ErrorKind {
    private static final int LONGEST_LINE = 500;
    private static final int LONGEST_MESSAGE_LINES = 40;

    /** What comes before an error: the position that gcc, clang, javac and their like print, or Maven, or rustc's none. */
    private static final Pattern COMPILER = Pattern.compile(
            ":\\d+: (?=(\\w+ ){0,2}error ?: )|^\\[ERROR] .*\\.\\w+:\\[\\d+,\\d+] |^(?=error\\[\\w+]: )");

    private static final Pattern EXCEPTION =
            Pattern.compile("(?:^|[\\s\\]])((?:[\\w$]+\\.)*[\\w$]*(?:Exception|Error|Failure|Throwable))(?:$|:| \\[)");
    private static final Pattern FRAME = Pattern.compile("^\\s+at (?:\\S*/(?=[\\w$.<>]+\\())?(\\S.*)");
    private static final Pattern LIBRARY_FRAME =
            Pattern.compile("(javax?|jdk|sun|kotlin|junit|org\\.(junit|assertj|hamcrest|opentest4j|testng))\\..*");
    private static final Pattern PYTHON_FRAME = Pattern.compile("^\\s+File \"(?:.*[/\\\\])?(.*)\", line (\\d+)(.*)");
    private static final Pattern SANITIZER = Pattern.compile("^SUMMARY: (\\w+Sanitizer: \\S+).*?( in .*)?$");
    private static final Pattern COMPLAINT =
            Pattern.compile("(?i)error|fatal|panic|assert|fail|invalid|cannot|unexpected|illegal|abort");

    private final String candidate;
    private final boolean codeMoves;

    /**
     * @param candidate the candidate's file name, in which line numbers mean nothing
     * @param codeMoves whether line numbers mean nothing anywhere
     */
    ErrorKind(String candidate, boolean codeMoves) {
        this.candidate = candidate;
        this.codeMoves = codeMoves;
    }

    /** Empty if the output names no error. */
    String of(CommandResult outcome) {
        List<String> err = lines(outcome.err());
        return known(err)
                .or(() -> known(lines(outcome.out())))
                .or(() -> complaint(err))
                .orElse("");
    }

    static boolean isCompilerError(CommandResult outcome) {
        return compiler(lines(outcome.err()))
                .or(() -> compiler(lines(outcome.out())))
                .isPresent();
    }

    private static List<String> lines(String output) {
        return output.lines()
                .map(line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) : line)
                .map(line -> line.indexOf('\033') < 0 ? line : line.replaceAll("\033\\[[0-9;]*[mK]", ""))
                .toList();
    }

    private Optional<String> known(List<String> lines) {
        return python(lines)
                .or(() -> stackTrace(lines))
                .or(() -> sanitizer(lines))
                .or(() -> compiler(lines));
    }

    /** The last exception, and the frame just above it. */
    private Optional<String> python(List<String> lines) {
        for (int at = lines.size() - 1; at >= 0; at--) {
            Matcher frame = PYTHON_FRAME.matcher(lines.get(at));
            if (lines.get(at).contains("File \"") && frame.find()) {
                String place = place(frame.group(1) + ":" + frame.group(2) + frame.group(3));
                return lines.stream()
                        .skip(at + 1L)
                        .filter(line -> !line.isEmpty() && !line.startsWith(" "))
                        .findFirst()
                        .map(line -> line.startsWith("RecursionError")
                                ? "RecursionError"
                                : line.split(":", 2)[0] + " at " + place);
            }
        }
        return Optional.empty();
    }

    /** The JVM's and JavaScript's traces: the first exception, or its innermost cause. */
    private Optional<String> stackTrace(List<String> lines) {
        Optional<String> found = Optional.empty();
        int searchedTo = 0;
        for (int at = 1; at < lines.size(); at++) {
            if (!isFrame(lines.get(at)) || isFrame(lines.get(at - 1))) {
                continue;
            }
            // A message of several lines may stand between the class and its frames.
            for (int header = at - 1; header >= Math.max(searchedTo, at - LONGEST_MESSAGE_LINES); header--) {
                Matcher exception = EXCEPTION.matcher(lines.get(header));
                if (exception.find()) {
                    if (found.isPresent() && !lines.get(header).strip().matches("(Caused by|Suppressed):.*")) {
                        return found;
                    }
                    if (found.isEmpty() || lines.get(header).startsWith("Caused by")) {
                        found = Optional.of(exception(exception.group(1), lines.subList(at, lines.size())));
                    }
                    break;
                }
            }
            searchedTo = at;
        }
        return found;
    }

    private static boolean isFrame(String line) {
        return line.contains("at ") && FRAME.matcher(line).matches();
    }

    /** A frame of the JDK or of an assertion library is shared by many bugs, so the first other one counts. */
    private String exception(String name, List<String> trace) {
        List<String> frames = trace.stream()
                .takeWhile(ErrorKind::isFrame)
                .map(line -> FRAME.matcher(line).replaceFirst("$1"))
                .toList();
        if (name.endsWith("StackOverflowError") || name.endsWith("OutOfMemoryError")) {
            // Where these strike is chance.
            return name;
        }
        return name + " at "
                + place(frames.stream()
                        .filter(LIBRARY_FRAME.asMatchPredicate().negate())
                        .findFirst()
                        .orElse(frames.get(0)));
    }

    private String place(String frame) {
        return codeMoves || frame.contains(candidate) ? frame.replaceAll(":\\d+", "") : frame;
    }

    private static Optional<String> sanitizer(List<String> lines) {
        return lines.stream()
                .map(SANITIZER::matcher)
                .filter(Matcher::matches)
                .findFirst()
                .map(summary -> summary.replaceFirst("$1$2"));
    }

    /** The first error. javac names a missing symbol a few lines below. */
    private static Optional<String> compiler(List<String> lines) {
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at);
            Matcher error = COMPILER.matcher(line);
            if ((line.contains("error") || line.startsWith("[ERROR]")) && error.find()) {
                String symbol = lines.stream()
                        .skip(at + 1L)
                        .limit(3)
                        .map(below -> below.strip().replaceAll("\\s+", " "))
                        .filter(below -> below.startsWith("symbol:"))
                        .map(below -> ", " + below)
                        .findFirst()
                        .orElse("");
                return Optional.of(line.substring(error.end()) + symbol);
            }
        }
        return Optional.empty();
    }

    /** Any other program: its first complaint, without the numbers and the quoted input. */
    private static Optional<String> complaint(List<String> lines) {
        return lines.stream()
                .filter(COMPLAINT.asPredicate())
                .findFirst()
                .map(line -> line.replaceAll("\"[^\"]*\"|(?<!\\w)'[^']*'|‘[^’]*’", "\"\"")
                        .replaceAll("0x\\p{XDigit}+|\\d+", "#")
                        .strip());
    }
}
