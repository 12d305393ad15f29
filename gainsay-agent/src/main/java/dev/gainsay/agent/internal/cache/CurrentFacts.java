package dev.gainsay.agent.internal.cache;

import dev.gainsay.bytecode.internal.program.ClassFingerprint;
import dev.gainsay.internal.store.Rows;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How things stand now. A fact is a kind, a space and a name; its state is a digest. */
final class CurrentFacts {
    static final String ABSENT = ClassFingerprint.ABSENT;

    /** The state of a device, a pipe or a huge file. It never counts as unchanged. */
    static final String UNKNOWN = "unknown";

    static final String JDK = "run the JDK or its options";
    static final String LIBRARIES = "run the dependencies";
    static final String SETTINGS = "run the settings";
    static final String DEFAULTS = "run the default locale or time zone";
    static final String CLASS_PATH = "run something on the class path, on all of which it depends,";
    static final String COMPANY = "run the set of tests that it shares state with";

    private static final long LARGEST = 256 << 20;

    /** What a build tool sets differently for every run. */
    static final Pattern FLEETING = Pattern.compile(
            "sun\\.java\\.command|java\\.class\\.path|java\\.vm\\.compressedOopsMode"
                    + "|surefire\\..*|org\\.gradle\\..*|sun\\.nio\\.ch\\..*|test|gainsay\\.(cache|coverage|observations|store\\.limit)");

    /** These may be read before any hook is in place. */
    private static final Pattern OF_THE_JDK = Pattern.compile("(java|javax|jdk|sun|file|native|line|os|user)\\..*");

    private final ProjectClassPath folders;
    private final UnchangedStatics statics;
    private final Map<String, String> atStart = new TreeMap<>();
    private final Map<String, String> fixed = new ConcurrentHashMap<>();

    CurrentFacts(ProjectClassPath folders, UnchangedStatics statics, Map<String, String> parameters) {
        this.statics = statics;
        this.folders = folders;
        // Asking for the zone sets a property.
        String defaults = defaults();
        System.getProperties().forEach((name, value) -> atStart.put(String.valueOf(name), String.valueOf(value)));
        List<Object> jdk = new ArrayList<>(List.of(defaults));
        atStart.forEach((name, value) -> {
            if (OF_THE_JDK.matcher(name).matches() && !FLEETING.matcher(name).matches()) {
                jdk.add(name + "=" + value);
            }
        });
        for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (!option.startsWith("-D")) {
                jdk.add(option);
            }
        }
        jdk.add(folders.loader.getClass().getName());
        jdk.add(Runtime.getRuntime().availableProcessors());
        fixed.put(JDK, Rows.digest(jdk.toString()));
        Map<String, String> settings = new TreeMap<>(parameters);
        settings.keySet().removeIf(name -> FLEETING.matcher(name).matches());
        fixed.put(SETTINGS, Rows.digest(settings.toString()));
        fixed.put(LIBRARIES, folders.librariesDigest());
        fixed.put(CLASS_PATH, folders.ownDigest());
        fixed.put(COMPANY, "");
    }

    /** Learns of more tests that this JVM is about to run. */
    void expect(String tests) {
        fixed.merge(COMPANY, tests, (before, more) -> Rows.digest(before + more));
    }

    String of(String fact) {
        int space = fact.indexOf(' ');
        String name = fact.substring(space + 1);
        return switch (fact.substring(0, space)) {
            case "class" -> {
                ClassFingerprint prints = folders.prints(name);
                yield prints == null ? ABSENT : prints.shape;
            }
            case "method" -> {
                ClassFingerprint prints = folders.prints(name.substring(0, name.indexOf('.')));
                yield prints == null ? ABSENT : prints.body(name.substring(name.indexOf('.') + 1));
            }
            case "static" -> statics.isShared(name) ? UNKNOWN : "";
            case "shared" -> "";
            case "file" -> ofFile(new File(name));
            case "folder" -> {
                String[] names = new File(name).list();
                yield names == null ? ABSENT : Rows.digest(String.join("/", new TreeSet<>(List.of(names))));
            }
            case "property" -> ofText(name.isEmpty() ? null : System.getProperty(name));
            case "option" -> ofText(atStart.get(name));
            case "variable" -> ofText(name.isEmpty() ? new TreeMap<>(System.getenv()).toString() : System.getenv(name));
            default -> fact.equals(DEFAULTS) ? defaults() : fixed.getOrDefault(fact, UNKNOWN);
        };
    }

    /** A fact as the subject of a sentence. */
    static String describe(String fact) {
        String name = fact.substring(fact.indexOf(' ') + 1);
        return switch (fact.substring(0, fact.indexOf(' '))) {
            case "class" -> "the members, parents or annotations of " + name.replace('/', '.');
            case "method" ->
                name.endsWith(".<clinit>()V")
                        ? "the static initialiser of "
                                + name.substring(0, name.indexOf('.')).replace('/', '.')
                        : "the method " + name.substring(0, name.indexOf('(')).replace('/', '.');
            case "property", "option" -> "the system property " + name;
            case "variable" -> name.isEmpty() ? "the environment" : "the environment variable " + name;
            case "static" -> "the static field " + name.replace('/', '.');
            case "run" -> name;
            default -> "the " + fact;
        };
    }

    private static String defaults() {
        return Rows.digest(List.of(
                        Locale.getDefault(),
                        Locale.getDefault(Locale.Category.FORMAT),
                        Locale.getDefault(Locale.Category.DISPLAY),
                        TimeZone.getDefault().getID(),
                        Charset.defaultCharset())
                .toString());
    }

    private static String ofText(@Nullable String value) {
        return value == null ? ABSENT : Rows.digest(value);
    }

    private static String ofFile(File file) {
        if (!file.exists()) {
            return ABSENT;
        }
        String rights = (file.canRead() ? "r" : "") + (file.canWrite() ? "w" : "") + (file.canExecute() ? "x" : "");
        try {
            if (file.isDirectory()) {
                return "folder " + rights;
            }
            return file.isFile() && file.length() <= LARGEST ? Rows.digest(file.toPath()) + rights : UNKNOWN;
        } catch (IOException | InvalidPathException e) {
            return UNKNOWN;
        }
    }
}
