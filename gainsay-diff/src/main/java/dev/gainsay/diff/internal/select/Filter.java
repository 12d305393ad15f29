package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.diff.internal.result.Shard;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.MemberMap;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The user's {@code --only} and {@code --skip} patterns, and the {@code --shard} that takes its share of what they admit. */
public final class Filter {
    public static final Filter ALL = new Filter(List.of(), List.of());

    /** {@code implementing} has the internal names of the classes that count as matching the type, though they do not, and {@code renamed} the like for methods, each after its class and a {@code #}. */
    private record Rule(
            String text, Pattern type, @Nullable Pattern method, Set<String> implementing, Set<String> renamed) {
        static Rule of(String text) {
            String[] parts = text.strip().split("#", -1);
            if (parts.length > 2 || Stream.of(parts).anyMatch(part -> !part.matches("[^\\s(),/]+"))) {
                throw new BadInput(
                        "'" + text + "' is not a pattern: write com.acme.Money, com.acme.Money#add or com.acme.*.");
            }
            String anyPackage = parts[0].contains(".") && !Character.isUpperCase(parts[0].charAt(0)) ? "" : "(.*\\.)?";
            String type = anyPackage + glob(parts[0].replace('$', '.'));
            return parts.length == 1
                    ? new Rule(text, Pattern.compile(type), null, Set.of(), Set.of())
                    : new Rule(
                            text,
                            Pattern.compile(type),
                            Pattern.compile(glob(parts[1].equals("new") ? MethodName.CONSTRUCTOR : parts[1])),
                            Set.of(),
                            Set.of());
        }

        private static String glob(String text) {
            return Pattern.quote(text).replace("*", "\\E.*\\Q");
        }

        /** A pattern without a method takes in the classes that are nested in the one that it names. */
        boolean coversType(String name) {
            int nested = name.lastIndexOf('$');
            return type.matcher(name.replace('/', '.').replace('$', '.')).matches()
                    || implementing.contains(name.replace('.', '/'))
                    || (method == null && nested > 0 && coversType(name.substring(0, nested)));
        }

        boolean covers(String typeName, String methodName) {
            return ((method == null || method.matcher(methodName).matches()) && coversType(typeName))
                    || (!renamed.isEmpty() && renamed.contains(typeName.replace('/', '.') + '#' + methodName));
        }

        Rule withImplementations(List<Codebase> sides) {
            Set<String> found = new HashSet<>();
            for (Codebase side : method == null ? List.<Codebase>of() : sides) {
                side.callable().stream()
                        .filter(name ->
                                coversType(name) && side.methodsOf(name).anyMatch(each -> isOpen(side, each, name)))
                        .forEach(name -> found.addAll(side.graph().subtypes(name)));
            }
            return new Rule(text, type, method, found, renamed);
        }

        Rule following(MemberMap members) {
            Set<String> types = new HashSet<>(implementing);
            members.classes().forEach((was, is) -> {
                if (coversType(is)) {
                    types.add(was.replace('.', '/'));
                }
            });
            Set<String> methods = members.methods().keySet().stream()
                    .filter(was ->
                            covers(members.now(was).type(), members.now(was).name()))
                    .map(was -> was.type() + '#' + was.name())
                    .collect(Collectors.toSet());
            return new Rule(text, type, method, types, methods);
        }

        boolean mayCover(String name) {
            return coversType(name) || renamed.stream().anyMatch(each -> each.startsWith(name.replace('/', '.') + '#'));
        }

        /** Whether it names a method that is there for other classes to supply. */
        private boolean isOpen(Codebase side, MethodInfo each, String owner) {
            return covers(owner, each.name())
                    && !each.is(Opcodes.ACC_STATIC)
                    && (each.is(Opcodes.ACC_ABSTRACT) || side.program().is(owner, Opcodes.ACC_INTERFACE));
        }
    }

    private final List<Rule> only;
    private final List<Rule> skip;

    private final @Nullable Shard shard;
    private final boolean mustMatch;

    public Filter(List<String> only, List<String> skip) {
        this(only, skip, null);
    }

    public Filter(List<String> only, List<String> skip, @Nullable Shard shard) {
        this(only.stream().map(Rule::of).toList(), skip.stream().map(Rule::of).toList(), shard, true);
    }

    private Filter(List<Rule> only, List<Rule> skip, @Nullable Shard shard, boolean mustMatch) {
        this.only = only;
        this.skip = skip;
        this.shard = shard;
        this.mustMatch = mustMatch;
    }

    /** The same for one part of a project, in which a pattern need not match. */
    public Filter unchecked() {
        return new Filter(only, skip, shard, false);
    }

    /** The same for code that has been read, where an {@code --only} of an abstract method means its implementations. */
    Filter appliedTo(List<Codebase> sides) {
        requireMatches(sides);
        return new Filter(
                only.stream().map(rule -> rule.withImplementations(sides)).toList(), skip, shard, mustMatch);
    }

    /** The same, where a pattern that matches a member's new name takes in its old one. */
    Filter following(MemberMap members) {
        return new Filter(
                only.stream().map(rule -> rule.following(members)).toList(),
                skip.stream().map(rule -> rule.following(members)).toList(),
                shard,
                mustMatch);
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

    /** {@code type} is a binary or an internal name. */
    public boolean admits(String type, String method) {
        return wants(type, method) && skip.stream().noneMatch(rule -> rule.covers(type, method));
    }

    boolean wants(String type, String method) {
        return only.isEmpty() || only.stream().anyMatch(rule -> rule.covers(type, method));
    }

    boolean mayWant(String type) {
        return only.isEmpty() || only.stream().anyMatch(rule -> rule.mayCover(type));
    }

    /** Whether the user asked for this very method. */
    boolean names(String type, String method) {
        return only.stream().anyMatch(rule -> rule.method() != null && rule.covers(type, method));
    }

    /** Whether it has no {@code --only}. */
    boolean wantsAll() {
        return only.isEmpty();
    }

    /** The patterns of {@code --only} that match none of some classes. */
    Filter beyond(Set<String> classes) {
        return new Filter(
                only.stream()
                        .filter(rule -> classes.stream().noneMatch(rule::coversType))
                        .toList(),
                skip,
                shard,
                mustMatch);
    }

    boolean isEmpty() {
        return only.isEmpty() && skip.isEmpty();
    }

    boolean namesMethods() {
        return only.stream().anyMatch(rule -> rule.method() != null);
    }

    /** Refuses an {@code --only} that matches no member of any of the sides. */
    public void requireMatches(List<Codebase> sides) {
        for (Rule rule : mustMatch ? only : List.<Rule>of()) {
            if (sides.stream().flatMap(side -> side.callable().stream()).noneMatch(rule::coversType)) {
                throw new BadInput("--only " + rule.text()
                        + " matches no class: give a name such as com.acme.Money, or com.acme.*.");
            } else if (rule.method() != null && members(rule, sides).findAny().isEmpty()) {
                throw new BadInput(
                        "--only " + rule.text() + " matches a class, but no method of it: check the name after the #.");
            }
        }
    }

    private static Stream<Map.Entry<String, String>> members(Rule rule, List<Codebase> sides) {
        return sides.stream()
                .flatMap(side -> side.callable().stream()
                        .filter(rule::coversType)
                        .flatMap(type -> side.memberNames(type)
                                .filter(name -> rule.covers(type, name))
                                .map(name -> Map.entry(type, name))));
    }

    /**
     * Says of each {@code --only} that matches something, and yet selects nothing, why that is.
     *
     * @param callable the methods that can be called
     * @param sought such as "a change"
     */
    List<String> idlePatterns(
            List<Codebase> sides, List<MethodName> callable, List<MethodName> selected, String sought) {
        List<String> warnings = new ArrayList<>();
        for (Rule rule : only) {
            Predicate<MethodName> covered = name -> rule.covers(name.type(), name.name());
            if (selected.stream().anyMatch(covered)
                    || members(rule, sides).findAny().isEmpty()) {
                continue;
            }
            String why = "nothing that it matches can reach " + sought;
            if (members(rule, sides).noneMatch(member -> admits(member.getKey(), member.getValue()))) {
                why = "--skip leaves out all that it matches";
            } else if (callable.stream().noneMatch(covered)) {
                why = "no other class can call what it matches: name a method that uses that";
            }
            warnings.add("--only " + rule.text() + " selects nothing, since " + why + ".");
        }
        return warnings;
    }
}
