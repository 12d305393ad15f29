package dev.gainsay.project.internal.build;

import dev.gainsay.internal.BadInput;
import java.nio.file.Path;
import java.util.List;
import org.codehaus.plexus.util.cli.CommandLineUtils;

/**
 * What a build depends on besides its files.
 *
 * @param classPath what loose sources compile against
 * @param toolArguments more arguments for Maven or Gradle
 */
public record BuildOptions(boolean withTests, List<Path> classPath, List<String> toolArguments) {
    /** Splits {@code GAINSAY_BUILD_ARGS} at white space that is not in quotes. */
    public static List<String> words(String arguments) {
        try {
            return List.of(CommandLineUtils.translateCommandline(arguments.replaceAll("\\s", " ")));
        } catch (Exception e) {
            throw new BadInput("GAINSAY_BUILD_ARGS has a quote that is not closed: close it.", e);
        }
    }
}
