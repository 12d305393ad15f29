package dev.gainsay.reduce.internal.command;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Tells whether a command would execute the candidate itself. It prevents accidents, and is no parser of shells. */
public final class CandidateExecutionCheck {
    /** What stands for the candidate in a command. */
    public static final String CANDIDATE = "{}";

    private static final Pattern SHELL = Pattern.compile("(a|ba|da|k|mk|z|c|tc|fi)?sh");
    private static final Pattern WINDOWS_SHELL = Pattern.compile("(?i)cmd|powershell|pwsh|[cw]script");

    /** These take no value, apart from the few of PowerShell's that are named. */
    private static final Pattern WINDOWS_OPTIONS =
            Pattern.compile("(?i)^(?:\\s*(?:-(?:ex\\w*|ep|w\\w*)\\s+\\S+|(?:-|//?)[\\w:]*(?=\\s|$)))*");

    private static final Pattern WRAPPER = Pattern.compile(
            "env|timeout|nice|ionice|nohup|time|sudo|doas|exec|command|setsid|stdbuf|taskset|busybox|valgrind|strace"
                    + "|call|start|eval|source|\\.|!|if|then|else|while|do|\\{");
    private static final Pattern WRAPPER_ARGUMENT = Pattern.compile("-.*|\\w+=.*|[\\d.,]+[smhd]?|(SIG)?[A-Z]+");

    private CandidateExecutionCheck() {}

    public static boolean executesCandidate(List<String> command) {
        return executes(command, command.stream().noneMatch(word -> word.contains(CANDIDATE)));
    }

    private static boolean executes(List<String> words, boolean candidateIsInput) {
        int at = 0;
        while (at < words.size()
                && !WINDOWS_SHELL.matcher(name(words.get(at))).matches()
                && (WRAPPER.matcher(name(words.get(at))).matches()
                        || WRAPPER_ARGUMENT.matcher(words.get(at)).matches())) {
            at++;
        }
        if (at == words.size()) {
            return false;
        } else if (WINDOWS_SHELL.matcher(name(words.get(at))).matches()) {
            String script = WINDOWS_OPTIONS
                    .matcher(String.join(" ", words.subList(at + 1, words.size())))
                    .replaceFirst("");
            return script.isBlank() ? candidateIsInput : scriptExecutes(script.replaceAll("[\"']", ""));
        }
        return words.get(at).contains(CANDIDATE)
                || (SHELL.matcher(name(words.get(at))).matches()
                        && shellExecutes(words.subList(at + 1, words.size()), candidateIsInput));
    }

    private static boolean shellExecutes(List<String> arguments, boolean candidateIsInput) {
        var flags = new StringBuilder();
        int at = 0;
        for (; at < arguments.size() && arguments.get(at).matches("[-+].*"); at++) {
            if (arguments.get(at).matches("[-+][A-Za-z]+")) {
                flags.append(arguments.get(at).startsWith("-") ? arguments.get(at) : "");
                // -o takes the name of an option.
                at += arguments.get(at).matches(".*[oO]") ? 1 : 0;
            }
        }
        if (flags.indexOf("n") >= 0) {
            // Only checks the syntax.
            return false;
        }
        if (at >= arguments.size()
                || flags.indexOf("s") >= 0
                || arguments.get(at).equals("/dev/stdin")) {
            return candidateIsInput;
        }
        if (flags.indexOf("c") < 0) {
            return arguments.get(at).contains(CANDIDATE);
        }
        String script = arguments.get(at).replaceAll("[\"']", "");
        for (int i = at + 1; i < arguments.size(); i++) {
            if (arguments.get(i).contains(CANDIDATE)) {
                script = script.replaceAll("\\$\\{?[@*" + (i - at - 1) + "]}?", CANDIDATE);
            }
        }
        return scriptExecutes(script);
    }

    /** As in {@code cat {} | sh}, a shell without a script may be reading the candidate. */
    private static boolean scriptExecutes(String script) {
        return Arrays.stream(script.split("[;&|()`\n]"))
                .anyMatch(simple -> executes(List.of(simple.strip().split("[\\s<]+")), true));
    }

    private static String name(String program) {
        return program.replaceFirst(".*[/\\\\]", "").replaceFirst("(?i)\\.exe$", "");
    }
}
