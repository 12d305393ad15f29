package dev.gainsay.diff.internal.jvm;

import java.lang.module.ModuleFinder;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks, from the JVM options that a user runs code with, those without which it cannot reach parts of the JDK. */
public final class ModuleOptions {
    private static final Pattern OPTION = Pattern.compile("--add-(opens|exports|modules)[=\\s\"']+([\\w.,/]+)");

    private ModuleOptions() {}

    /** Each is for the class path, where all examined code lies. One for a module that the JDK lacks is left out. */
    public static List<String> in(Collection<String> commandLines) {
        SortedSet<String> options = new TreeSet<>();
        for (MatchResult option :
                OPTION.matcher(String.join(" ", commandLines)).results().toList()) {
            String grantee = option.group(1).equals("modules") ? "" : "=ALL-UNNAMED";
            Stream.of(option.group(2).split(","))
                    .filter(name -> name.contains("/") == !grantee.isEmpty())
                    .filter(name -> ModuleFinder.ofSystem()
                            .find(name.replaceFirst("/.*", ""))
                            .isPresent())
                    .forEach(name -> options.add("--add-" + option.group(1) + "=" + name + grantee));
        }
        return List.copyOf(options);
    }
}
