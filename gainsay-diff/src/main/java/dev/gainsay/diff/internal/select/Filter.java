package dev.gainsay.diff.internal.select;

import dev.gainsay.diff.internal.result.Shard;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's {@code --only} and {@code --skip} patterns, and the {@code --shard} that takes its share of what they admit. */
public final class Filter {
    public static final Filter ALL = new Filter(List.of(), List.of());

    private record Rule(String text, Pattern type, @Nullable Pattern method) {
        static Rule of(String text) {
            String[] parts = text.strip().split("#", -1);
            if (parts.length > 2 || Stream.of(parts).anyMatch(part -> !part.matches("[^\\s(),/]+"))) {
                throw new BadInput(
                        "'" + text + "' is not a pattern: write com.acme.Money, com.acme.Money#add or com.acme.*.");
            }
            String anyPackage = parts[0].contains(".") && !Character.isUpperCase(parts[0].charAt(0)) ? "" : "(.*\\.)?";
            String type = anyPackage + glob(parts[0].replace('$', '.'));
            return parts.length == 1
                    ? new Rule(text, Pattern.compile(type), null)
                    : new Rule(
                            text,
                            Pattern.compile(type),
                            Pattern.compile(glob(parts[1].equals("new") ? MethodName.CONSTRUCTOR : parts[1])));
        }

        private static String glob(String text) {
            return Pattern.quote(text).replace("*", "\\E.*\\Q");
        }

        /** A pattern without a method takes in the classes that are nested in the one that it names. */
        boolean coversType(String name) {
            int nested = name.lastIndexOf('$');
            return type.matcher(name.replace('/', '.').replace('$', '.')).matches()
                    || (method == null && nested > 0 && coversType(name.substring(0, nested)));
        }

        boolean covers(String typeName, String methodName) {
            return (method == null || method.matcher(methodName).matches()) && coversType(typeName);
        }
    }

    private final List<Rule> only;
    private final List<Rule> skip;

    private final @Nullable Shard shard;
    private boolean mustMatch = true;

    public Filter(List<String> only, List<String> skip) {
        this(only, skip, null);
    }

    public Filter(List<String> only, List<String> skip, @Nullable Shard shard) {
        this.shard = shard;
        this.only = only.stream().map(Rule::of).toList();
        this.skip = skip.stream().map(Rule::of).toList();
    }

    /** The same for one part of a project, in which a pattern need not match. */
    public Filter unchecked() {
        Filter filter = new Filter(
                only.stream().map(Rule::text).toList(),
                skip.stream().map(Rule::text).toList(),
                shard);
        filter.mustMatch = false;
        return filter;
    }

    public @Nullable Shard shard() {
        return shard;
    }

    /** Those of {@code --only}, then those of {@code --skip}. */
    public List<List<String>> patterns() {
        return Stream.of(only, skip)
                .map(rules -> rules.stream().map(Rule::text).sorted().toList())
                .toList();
    }

    /** Takes a class's binary or internal name. */
    public boolean admits(String type, String method) {
        return wants(type, method) && skip.stream().noneMatch(rule -> rule.covers(type, method));
    }

    boolean wants(String type, String method) {
        return only.isEmpty() || only.stream().anyMatch(rule -> rule.covers(type, method));
    }

    boolean mayWant(String type) {
        return only.isEmpty() || only.stream().anyMatch(rule -> rule.coversType(type));
    }

    /** Whether the user asked for this very method. */
    boolean names(String type, String method) {
        return only.stream().anyMatch(rule -> rule.method() != null && rule.covers(type, method));
    }

    boolean isEmpty() {
        return only.isEmpty() && skip.isEmpty();
    }

    boolean namesMethods() {
        return only.stream().anyMatch(rule -> rule.method() != null);
    }

    /** Refuses an {@code --only} that matches none of the methods, which are given for each class. */
    public void requireMatches(Collection<String> types, Function<String, Stream<String>> methods) {
        for (Rule rule : mustMatch ? only : List.<Rule>of()) {
            List<String> matching = types.stream().filter(rule::coversType).toList();
            if (matching.isEmpty()) {
                throw new BadInput("--only " + rule.text()
                        + " matches no class: give a name such as com.acme.Money, or com.acme.*.");
            } else if (rule.method() != null
                    && matching.stream()
                            .noneMatch(type -> methods.apply(type).anyMatch(name -> rule.covers(type, name)))) {
                throw new BadInput(
                        "--only " + rule.text() + " matches a class, but no method of it: check the name after the #.");
            }
        }
    }
}
