package dev.gainsay.diff.internal.select;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files beside the classes that differ, and the methods that read them. */
final class ResourceChanges {
    private static final int MAX_WORDS = 200;
    /** Files that describe a jar, and change with every release. */
    private static final Pattern PACKAGING = Pattern.compile(
            "(?i)META-INF/(MANIFEST\\.MF|maven/.*|proguard/.*|native-image/.*|versions/.*|[^/]*\\.(SF|RSA|DSA|EC|LIST|kotlin_module))|(META-INF/(.*/)?)?(LICEN[CS]E|NOTICE|README)(\\.txt|\\.md)?|(.*/)?(?-i:LICEN[CS]E|NOTICE|DEPENDENCIES|README)[^/]*|.*\\.(class|java)");

    private static final Set<String> RESOURCE_READERS = Set.of(
            "getResource",
            "getResources",
            "getResourceAsStream",
            "getSystemResource",
            "getSystemResourceAsStream",
            "getBundle");

    private record Mention(String text, MethodInfo method) {}

    final List<Change> changes = new ArrayList<>();
    final List<Doubt> doubts = new ArrayList<>();

    /** Those that no code is seen to read. */
    final List<String> unread = new ArrayList<>();

    private final Codebase old;
    private final Codebase next;
    private final Map<Boolean, List<MethodInfo>> loaders = new HashMap<>();

    /** By a loader's key, whether it spells the name of no resource. */
    private final Map<String, Boolean> composing = new HashMap<>();

    private @Nullable List<Mention> mentions;

    ResourceChanges(Codebase old, Codebase next) {
        this.old = old;
        this.next = next;
        for (String file :
                Changes.union(next.files().files().keySet(), old.files().files().keySet())) {
            if (!file.endsWith(".class")
                    && !Objects.equals(
                            old.files().files().get(file), next.files().files().get(file))
                    && !PACKAGING.matcher(file).matches()) {
                compareResource(file);
            }
        }
    }

    private void compareResource(String file) {
        byte[] before = old.files().read(file);
        byte[] after = next.files().read(file);
        if (Arrays.equals(before, after)) {
            return;
        }
        Set<String> oldLines = lines(before);
        Set<String> newLines = lines(after);
        List<String> words = Changes.union(newLines, oldLines).stream()
                .filter(line -> oldLines.contains(line) != newLines.contains(line))
                .flatMap(line -> Stream.of(line.split("[\\s=:,;\"<>]+")))
                .filter(word -> !word.isEmpty())
                .limit(MAX_WORDS)
                .toList();
        Change.Resource resource = new Change.Resource(Arrays.hashCode(before), Arrays.hashCode(after), words);
        String name = file.substring(file.lastIndexOf('/') + 1);
        List<MethodInfo> naming = naming(name);
        List<MethodInfo> readers = naming.isEmpty() ? loaders(file) : naming;
        readers.forEach(reader ->
                changes.add(new Change(reader.key(), old.graph().methods().get(reader.key()), reader, file, resource)));
        if (readers.isEmpty()) {
            unread.add(file);
        } else if (!naming.isEmpty()) {
            // A method may only mention the name, while another puts it together.
            Set<String> others = loaders(file).stream()
                    .filter(loader -> composing.computeIfAbsent(
                            loader.key(), any -> texts(loader).noneMatch(this::namesResource)))
                    .map(MethodInfo::key)
                    .collect(Collectors.toCollection(LinkedHashSet::new));
            doubts.add(new Doubt(others, file, resource, false, null));
        }
    }

    /** The methods with a text that ends in a name. An upgraded framework has many of both, so they are listed only once. */
    private List<MethodInfo> naming(String name) {
        if (mentions == null) {
            mentions = next.graph().methods().values().stream()
                    .flatMap(method -> texts(method).map(text -> new Mention(text, method)))
                    .toList();
        }
        Map<String, MethodInfo> naming = new LinkedHashMap<>();
        for (Mention mention : mentions) {
            if (mention.text().endsWith(name)) {
                naming.put(mention.method().key(), mention.method());
            }
        }
        return List.copyOf(naming.values());
    }

    private static Stream<String> texts(MethodInfo method) {
        return method.constants().stream().filter(String.class::isInstance).map(String.class::cast);
    }

    private boolean namesResource(String text) {
        String relative = text.replaceFirst("^/", "");
        String path = "/" + relative;
        return next.files().files().keySet().stream().anyMatch(file -> file.endsWith(path) || file.equals(relative));
    }

    private static Set<String> lines(byte @Nullable [] bytes) {
        return bytes == null
                ? Set.of()
                : new String(bytes, UTF_8).lines().collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private List<MethodInfo> loaders(String file) {
        return loaders.computeIfAbsent(
                file.startsWith("META-INF/services/"),
                service -> next.graph().methods().values().stream()
                        .filter(method -> method.uses().stream().anyMatch(use -> loads(use, service)))
                        .toList());
    }

    private static boolean loads(Use use, boolean service) {
        return service
                ? use.owner().equals("java/util/ServiceLoader")
                : use.isCall() && use.owner().startsWith("java/") && RESOURCE_READERS.contains(use.name());
    }
}
