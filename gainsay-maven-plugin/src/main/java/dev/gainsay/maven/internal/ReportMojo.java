package dev.gainsay.maven.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Writes one page of the graded coverage that every module's tests have recorded. */
@Mojo(name = "report", aggregator = true, threadSafe = true, defaultPhase = LifecyclePhase.VERIFY)
@SuppressWarnings("NullAway.Init") // Maven sets the field
public final class ReportMojo extends CommandMojo {
    /** The file to write, whose name gives its format: .html, .info (LCOV), .jsonl (Tyche) or else text. */
    @Parameter(property = "gainsay.output", defaultValue = "target/gainsay.html")
    private String output;

    @Override
    List<String> command(File folder) throws IOException {
        Path file = folder.toPath().resolve(output).toAbsolutePath();
        Files.createDirectories(file.resolveSibling(".").normalize());
        getLog().info("Writing " + file);
        return List.of("report", "--output", file.toString());
    }
}
