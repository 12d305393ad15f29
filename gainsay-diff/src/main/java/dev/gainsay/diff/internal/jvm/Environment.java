package dev.gainsay.diff.internal.jvm;

import dev.gainsay.internal.BadInput;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a side runs in. What is null is as it is for Gainsay itself. */
public record Environment(
        @Nullable Path jdk,
        @Nullable Locale locale,
        @Nullable ZoneId zone,
        @Nullable Charset charset,
        List<String> jvmOptions) {
    public static final Environment CURRENT = new Environment(null, null, null, null, List.of());
    private static final int OLDEST_RELEASE = 17;

    public Environment with(List<String> options) {
        return new Environment(jdk, locale, zone, charset, options);
    }

    /** Refuses options with which the JVM does not start. */
    public void requireStart() {
        if (jvmOptions.isEmpty()) {
            return;
        }
        List<String> command =
                new ArrayList<>(List.of(javaHome().resolve("bin/java").toString()));
        command.addAll(jvmOptions);
        command.add("-version");
        try {
            Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(java.getInputStream().readAllBytes(), Charset.defaultCharset());
            if (java.onExit().join().exitValue() != 0) {
                throw new BadInput("Java does not start with " + String.join(" ", jvmOptions) + " (" + output.strip()
                        + "): mend --jvm-option.");
            }
        } catch (IOException e) {
            throw BadInput.ofFile(e);
        }
    }

    public Path javaHome() {
        return jdk == null ? Path.of(System.getProperty("java.home")) : jdk;
    }

    /** The JDK's feature release. */
    public int release() {
        if (jdk == null) {
            return Runtime.version().feature();
        }
        try {
            Matcher version =
                    Pattern.compile("JAVA_VERSION=\"(\\d+)").matcher(Files.readString(jdk.resolve("release")));
            int release = version.find() ? Integer.parseInt(version.group(1)) : 0;
            if (release < OLDEST_RELEASE) {
                throw new BadInput(
                        jdk + " is older than Java " + OLDEST_RELEASE + ", which the workers need: give a newer JDK.");
            }
            return release;
        } catch (IOException e) {
            throw new BadInput(jdk + " is not a JDK: give the folder that holds bin/java and the file release.", e);
        }
    }

    public List<String> options() {
        // Classes that use preview features need this, and no others notice it.
        List<String> options = new ArrayList<>(List.of("--enable-preview"));
        options.addAll(jvmOptions);
        if (locale != null) {
            options.addAll(List.of(
                    "-Duser.language=" + locale.getLanguage(),
                    "-Duser.country=" + locale.getCountry(),
                    "-Duser.script=" + locale.getScript(),
                    "-Duser.variant=" + locale.getVariant()));
        }
        if (zone != null) {
            options.add("-Duser.timezone=" + TimeZone.getTimeZone(zone).getID());
        }
        if (charset != null) {
            options.add("-Dfile.encoding=" + charset.name());
        }
        return options;
    }
}
