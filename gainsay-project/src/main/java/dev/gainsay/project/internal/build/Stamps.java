package dev.gainsay.project.internal.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.tree.Tree;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Removes from a comparison what builds stamp on their output: the time, the commit, the folder.
 *
 * <p>Nothing is a stamp by its looks. One side is built a second time, later and at the other side's commit, and what
 * differs between its two builds is a stamp. Those words alone are given the other side's values, so that an edit
 * beside a stamp still counts.
 */
final class Stamps {
    private static final Pattern LETTERS_AND_DIGITS = Pattern.compile("\\p{Alnum}+");
    private static final Pattern WORD_OR_GAP = Pattern.compile("(?s)[\\w:.+/\\\\-]+|.");
    private static final Pattern PACKAGING = Pattern.compile("META-INF/(MANIFEST\\.MF|maven/.*)");

    private Stamps() {}

    /** Whether two builds differ in words that the second's own files do not hold, so that its build wrote them. */
    static boolean areSuspected(List<BuiltModule> first, List<BuiltModule> second, Tree secondTree) throws IOException {
        Set<String> stems = new HashSet<>();
        Set<String> words = new HashSet<>();
        for (BuiltModule module : second) {
            Optional<Path> twin = jarOf(module, first);
            if (twin.isEmpty()) {
                continue;
            }
            Path jar = module.classes().get(0);
            for (String file : differing(twin.get(), jar)) {
                stems.add(stem(file));
                List<Object> before = FileLiterals.in(file, read(twin.get(), file));
                List<Object> after = FileLiterals.in(file, read(jar, file));
                // The source of a class that gained or lost a constant was edited.
                if (!file.endsWith(".class") || before.size() == after.size()) {
                    Set<String> known = words(before);
                    words(after).stream().filter(word -> !known.contains(word)).forEach(words::add);
                }
            }
        }
        for (String file : words.isEmpty() ? List.<String>of() : secondTree.files()) {
            if (!words.isEmpty() && stems.contains(stem(file))) {
                words.removeIf(textOf(secondTree, file)::contains);
            }
        }
        return !words.isEmpty();
    }

    private static String textOf(Tree tree, String file) {
        try {
            return new String(tree.read(file), ISO_8859_1);
        } catch (IOException | BadInput isFolderOrSubmodule) {
            return "";
        }
    }

    /** Rewrites the jars of {@code again}, a second build of what made {@code first}, to have the stamps of {@code other}. */
    static void copy(List<BuiltModule> first, List<BuiltModule> again, List<BuiltModule> other) throws IOException {
        for (BuiltModule module : again) {
            Optional<Path> firstJar = jarOf(module, first);
            Optional<Path> otherJar = jarOf(module, other);
            if (firstJar.isEmpty() || otherJar.isEmpty()) {
                continue;
            }
            Path jar = module.classes().get(0);
            Set<String> stamped = differing(firstJar.get(), jar);
            stamped.retainAll(differing(otherJar.get(), jar));
            try (FileSystem zip = FileSystems.newFileSystem(jar)) {
                for (String file : stamped) {
                    byte[] own = Files.readAllBytes(zip.getPath(file));
                    Map<Object, Object> theirs = counterparts(
                            FileLiterals.in(file, read(firstJar.get(), file)),
                            FileLiterals.in(file, own),
                            FileLiterals.in(file, read(otherJar.get(), file)));
                    Files.write(
                            zip.getPath(file),
                            FileLiterals.replace(file, own, value -> theirs.getOrDefault(value, value)));
                }
            }
        }
    }

    /** For each stamped literal of {@code again}, the same with the stamps of its likeness in {@code other}. */
    static Map<Object, Object> counterparts(List<Object> first, List<Object> again, List<Object> other) {
        Map<Object, Object> counterparts = new HashMap<>();
        List<Object> unmatched = new ArrayList<>(other);
        unmatched.removeAll(new HashSet<>(again));
        for (int i = 0; first.size() == again.size() && i < again.size(); i++) {
            Object own = again.get(i);
            List<String> before = parts(first.get(i));
            List<String> parts = parts(own);
            if (parts.equals(before)
                    || parts.size() != before.size()
                    || other.contains(own)
                    || counterparts.containsKey(own)) {
                continue;
            }
            Stream<Object> inSamePlace = other.size() == again.size() ? Stream.of(other.get(i)) : Stream.of();
            Optional<Object> likeness = Stream.concat(inSamePlace.filter(unmatched::contains), unmatched.stream())
                    .filter(theirs -> theirs.getClass() == own.getClass() && areAlike(before, parts, parts(theirs)))
                    .findFirst();
            likeness.ifPresent(theirs -> {
                unmatched.remove(theirs);
                counterparts.put(own, own instanceof String ? restamped(before, parts, parts(theirs)) : theirs);
            });
        }
        return counterparts;
    }

    /** Whether a text has as many parts, and begins alike up to each stamp's word, and within it up to the stamp. */
    private static boolean areAlike(List<String> first, List<String> again, List<String> other) {
        boolean isAfterStamp = false;
        boolean alike = other.size() == again.size();
        for (int i = 0; alike && i < again.size(); i++) {
            int same = Arrays.mismatch(again.get(i).toCharArray(), first.get(i).toCharArray());
            if (same >= 0) {
                // Of 1.2-0931 and 1.2-0940, the stamp is all that follows "1.2-".
                alike = other.get(i).startsWith(again.get(i).substring(0, same).replaceFirst("\\p{Alnum}+$", ""));
                isAfterStamp = true;
            } else {
                alike = isAfterStamp || again.get(i).equals(other.get(i));
            }
        }
        return alike;
    }

    private static String restamped(List<String> first, List<String> again, List<String> other) {
        return IntStream.range(0, again.size())
                .mapToObj(i -> (again.get(i).equals(first.get(i)) ? again : other).get(i))
                .collect(Collectors.joining());
    }

    private static List<String> parts(Object literal) {
        return WORD_OR_GAP
                .matcher(literal.toString())
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static Optional<Path> jarOf(BuiltModule module, List<BuiltModule> build) {
        return build.stream()
                .filter(twin -> twin.folder().equals(module.folder())
                        && !module.classes().isEmpty())
                .flatMap(twin -> twin.classes().stream())
                .findFirst();
    }

    private static Set<String> differing(Path first, Path second) throws IOException {
        Map<String, Long> before = JarIndex.of(first);
        Map<String, Long> after = JarIndex.of(second);
        return after.keySet().stream()
                .filter(file -> before.containsKey(file) && !Objects.equals(before.get(file), after.get(file)))
                .filter(PACKAGING.asMatchPredicate().negate())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static byte[] read(Path jar, String file) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.getInputStream(zip.getEntry(file)).readAllBytes();
        }
    }

    private static Set<String> words(List<Object> literals) {
        return literals.stream()
                .flatMap(literal ->
                        LETTERS_AND_DIGITS.matcher(literal.toString()).results())
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    /** The same for a source and for what is made of it. */
    private static String stem(String file) {
        return file.substring(file.lastIndexOf('/') + 1).replaceFirst("(Kt)?[$.].*", "");
    }
}
