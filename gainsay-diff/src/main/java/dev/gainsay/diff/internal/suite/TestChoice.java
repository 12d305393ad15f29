package dev.gainsay.diff.internal.suite;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/** The tests that a module's build runs: those that any of its runs, such as an execution of Surefire, admits. */
public final class TestChoice {
    private static final Pattern REGEX = Pattern.compile("%regex\\[(.*)]");
    private static final Pattern GLOB_PART = Pattern.compile("\\*\\*/|\\*\\*|.");

    /** Words with no operator between them, as in {@code a AND b}, or a property without a value. */
    private static final Pattern NO_TAG_EXPRESSION = Pattern.compile("[\\w)] +[\\w(]|\\$\\{|\\*|&&|\\|\\|");

    private final List<BuildRun> runs = new ArrayList<>();
    private final SortedSet<String> unread = new TreeSet<>();

    private static final class BuildRun {
        final List<Pattern> includes = new ArrayList<>();
        final List<Pattern> excludes = new ArrayList<>();
        final Set<String> excludedFiles = new HashSet<>();
        final List<String> includedTags = new ArrayList<>();
        final List<String> excludedTags = new ArrayList<>();

        boolean admits(String file) {
            return (includes.isEmpty() || matches(includes, file))
                    && !matches(excludes, file)
                    && !excludedFiles.contains(file);
        }

        private static boolean matches(List<Pattern> patterns, String file) {
            return patterns.stream().anyMatch(pattern -> pattern.matcher(file).matches());
        }

        String tags() {
            List<String> terms = new ArrayList<>();
            if (!includedTags.isEmpty()) {
                terms.add(anyOf(includedTags));
            }
            if (!excludedTags.isEmpty()) {
                terms.add("!" + anyOf(excludedTags));
            }
            return String.join(" & ", terms);
        }
    }

    /** The settings are as the build's probe wrote them: a kind, a tab and a value. With none, every test is chosen. */
    public TestChoice(List<String> settings) {
        for (String setting : settings) {
            String[] fields = setting.split("\t", 2);
            if (runs.isEmpty() || fields[0].equals("run")) {
                runs.add(new BuildRun());
            }
            BuildRun run = runs.get(runs.size() - 1);
            switch (fields[0]) {
                case "run" -> {}
                case "include" -> addPattern(run, fields[1].replaceFirst("^! *", ""), !fields[1].startsWith("!"));
                case "exclude" -> addPattern(run, fields[1], false);
                case "exclude-file" -> run.excludedFiles.add(fields[1]);
                case "include-tags" -> addTags(run.includedTags, fields[1]);
                case "exclude-tags" -> addTags(run.excludedTags, fields[1]);
                default -> unread.add(fields[1]);
            }
        }
        if (runs.isEmpty()) {
            runs.add(new BuildRun());
        }
    }

    /** A pattern that cannot be read leaves no test out. Of one that names methods, only the class is read. */
    private void addPattern(BuildRun run, String text, boolean includes) {
        Optional<Pattern> pattern = compile(text.replaceFirst("#.*?(]?)$", "$1"));
        if (pattern.isPresent() && !text.contains("#")) {
            (includes ? run.includes : run.excludes).add(pattern.get());
            return;
        }
        unread.add("the pattern " + text);
        if (includes) {
            run.includes.add(pattern.orElse(Pattern.compile(".*")));
        }
    }

    /** One of Surefire's patterns, as a pattern of the paths of class files. */
    private static Optional<Pattern> compile(String text) {
        if (text.isEmpty() || text.contains("${")) {
            return Optional.empty();
        }
        Matcher regex = REGEX.matcher(text);
        if (regex.matches()) {
            try {
                return Optional.of(Pattern.compile(regex.group(1)));
            } catch (PatternSyntaxException e) {
                return Optional.empty();
            }
        }
        String glob = text.replaceFirst("\\.(java|class|\\*)$", "")
                .replaceAll("[.\\\\]", "/")
                .replaceFirst("/$", "/**");
        return Optional.of(Pattern.compile(GLOB_PART
                .matcher(glob)
                .results()
                .map(part -> switch (part.group()) {
                    case "**/" -> "(.*/)?";
                    case "**" -> ".*";
                    case "*" -> "[^/]*";
                    case "?" -> "[^/]";
                    default -> Pattern.quote(part.group());
                })
                .collect(Collectors.joining("", "(.*/)?", "\\.class"))));
    }

    private void addTags(List<String> expressions, String text) {
        if (NO_TAG_EXPRESSION.matcher(text).find()) {
            unread.add("the tags " + text);
        } else {
            expressions.add(text.replaceFirst("\\.class$", ""));
        }
    }

    private static String anyOf(List<String> expressions) {
        return expressions.stream().collect(Collectors.joining(") | (", "((", "))"));
    }

    private List<BuildRun> runsOf(String type) {
        String file = type.replace('.', '/') + ".class";
        return runs.stream().filter(run -> run.admits(file)).toList();
    }

    /** Whether the build runs the top-level class of this binary name. */
    public boolean admits(String type) {
        return !runsOf(type).isEmpty();
    }

    /** JUnit's tag expression for the tests that the build runs of a class that it admits, or empty for all. */
    public String tags(String type) {
        List<String> each = runsOf(type).stream().map(BuildRun::tags).toList();
        return each.contains("") ? "" : anyOf(each);
    }

    /** The settings that may leave out more tests, but cannot be read. */
    public SortedSet<String> unread() {
        return unread;
    }
}
