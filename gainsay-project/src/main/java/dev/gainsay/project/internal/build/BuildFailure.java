package dev.gainsay.project.internal.build;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A build failed. The message is the one line of its output that says most. */
final class BuildFailure extends Exception {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST = 400;

    private static final Pattern COMPILER_ERROR =
            Pattern.compile("(?m)^(?:\\[ERROR] |e: |(?=.*: error: ))(.*\\.(?:java|kt|groovy|scala):\\[?\\d.*)$");
    private static final Pattern GRADLE_ERROR = Pattern.compile("(?s)\\* What went wrong:\\R(.*?)\\R\\s*\\R");
    private static final Pattern MAVEN_MODEL_ERROR = Pattern.compile("(?m)^\\[(?:ERROR|FATAL)] +(.* @ .*line \\d+.*)$");
    private static final Pattern MAVEN_ERROR = Pattern.compile("(?m)^\\[ERROR] +(\\S.*?)(?: -> \\[Help \\d+])?$");
    private static final Pattern ANYTHING = Pattern.compile("(\\S.*)");

    BuildFailure(String output) {
        super(cause(output));
    }

    static boolean isCompilerError(String output) {
        return COMPILER_ERROR.matcher(output).find();
    }

    private static String cause(String output) {
        String cause = Stream.of(COMPILER_ERROR, GRADLE_ERROR, MAVEN_MODEL_ERROR, MAVEN_ERROR, ANYTHING)
                .flatMap(pattern -> first(pattern, output).stream())
                .findFirst()
                .orElse("it printed nothing")
                .replaceAll("\\s+", " ")
                .strip();
        return cause.length() > LONGEST ? cause.substring(0, LONGEST) + "..." : cause;
    }

    private static Optional<String> first(Pattern pattern, String output) {
        Matcher matcher = pattern.matcher(output);
        return matcher.find() ? Optional.of(matcher.group(1)) : Optional.empty();
    }
}
