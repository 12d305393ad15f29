package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.internal.BadInput;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.IllformedLocaleException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that give each side an environment of its own. */
final class EnvironmentOptions {
    @Option(names = "--old-jdk", paramLabel = "DIR", description = "Run the old side on this JDK.")
    private @Nullable Path oldJdk;

    @Option(names = "--new-jdk", paramLabel = "DIR", description = "Likewise the new side.")
    private @Nullable Path newJdk;

    @Option(names = "--old-locale", paramLabel = "TAG", description = "The old side's default locale, such as tr-TR.")
    private @Nullable String oldLocale;

    @Option(names = "--new-locale", paramLabel = "TAG", description = "Likewise the new side's.")
    private @Nullable String newLocale;

    @Option(names = "--old-zone", paramLabel = "ID", description = "The old side's time zone, such as Asia/Tokyo.")
    private @Nullable String oldZone;

    @Option(names = "--new-zone", paramLabel = "ID", description = "Likewise the new side's.")
    private @Nullable String newZone;

    @Option(
            names = "--old-charset",
            paramLabel = "NAME",
            description = "The old side's default charset, such as ISO-8859-1.")
    private @Nullable String oldCharset;

    @Option(names = "--new-charset", paramLabel = "NAME", description = "Likewise the new side's.")
    private @Nullable String newCharset;

    Environment old(Path workingDirectory) {
        return of(workingDirectory, oldJdk, oldLocale, oldZone, oldCharset);
    }

    Environment next(Path workingDirectory) {
        return of(workingDirectory, newJdk, newLocale, newZone, newCharset);
    }

    private static Environment of(
            Path here, @Nullable Path jdk, @Nullable String locale, @Nullable String zone, @Nullable String charset) {
        Environment environment = new Environment(
                jdk == null ? null : here.resolve(jdk).toAbsolutePath().normalize(),
                parse(
                        locale,
                        tag -> new Locale.Builder()
                                .setLanguageTag(tag.replace('_', '-'))
                                .build(),
                        "a locale such as tr-TR"),
                parse(zone, ZoneId::of, "a time zone such as Asia/Tokyo"),
                parse(charset, Charset::forName, "a charset such as ISO-8859-1"),
                List.of());
        environment.release();
        return environment;
    }

    private static <T> @Nullable T parse(@Nullable String text, Function<String, T> parser, String wanted) {
        try {
            return text == null ? null : parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException | IllformedLocaleException e) {
            throw new BadInput("'" + text + "' is not known: give " + wanted + ".", e);
        }
    }
}
