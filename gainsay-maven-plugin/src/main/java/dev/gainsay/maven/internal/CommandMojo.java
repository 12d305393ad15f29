package dev.gainsay.maven.internal;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.jspecify.annotations.Nullable;

/** A goal that runs one command, once for the whole reactor, in the folder where Maven was started. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields
abstract class CommandMojo extends AbstractMojo {
    static final int FINDING = 1;
    private static final int INCOMPLETE = 4;

    /** More arguments, as they would be typed after the command: {@code --budget 2m --only 'com.acme.*'}. */
    @Parameter(property = "gainsay.args")
    private @Nullable String args;

    /** Leaves the goal out. */
    @Parameter(property = "gainsay.skip")
    private boolean skip;

    @Parameter(defaultValue = "${session}", readonly = true)
    private MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true)
    private MojoExecution execution;

    @Inject
    private RepositorySystem repositories;

    /** The command's name, and the arguments that the goal gives it. */
    abstract List<String> command(File folder) throws IOException, InterruptedException, MojoFailureException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (!OncePerBuild.isDue(session, execution, !skip)) {
            return;
        }
        try {
            File folder = new File(session.getExecutionRootDirectory());
            List<String> arguments = new ArrayList<>(command(folder));
            arguments.addAll(moreArguments());
            judge(arguments.get(0), new Fork(session, classPath(), getLog()).run(folder, arguments));
        } catch (IOException | DependencyResolutionException e) {
            throw new MojoExecutionException("Gainsay cannot be started: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MojoExecutionException("Interrupted", e);
        }
    }

    private List<String> moreArguments() throws MojoFailureException {
        try {
            return List.of(CommandLineUtils.translateCommandline(
                    Objects.requireNonNullElse(args, "").replaceAll("\\s", " ")));
        } catch (Exception e) {
            throw new MojoFailureException("gainsay.args has a quote that is not closed: close it.", e);
        }
    }

    private List<File> classPath() throws DependencyResolutionException {
        String version = execution.getMojoDescriptor().getPluginDescriptor().getVersion();
        var cli = new Dependency(new DefaultArtifact("dev.gainsay:gainsay-cli:" + version), "runtime");
        var wanted = new CollectRequest(
                List.of(cli), List.of(), session.getCurrentProject().getRemotePluginRepositories());
        return repositories
                .resolveDependencies(session.getRepositorySession(), new DependencyRequest(wanted, null))
                .getArtifactResults()
                .stream()
                .map(result -> result.getArtifact().getFile())
                .toList();
    }

    private void judge(String command, Fork.Outcome outcome) throws MojoFailureException {
        // What fails the build is an error, so that `mvn --quiet` shows it too.
        outcome.results()
                .forEach(outcome.exit() == FINDING || outcome.exit() == INCOMPLETE ? getLog()::error : getLog()::info);
        if (outcome.exit() != 0) {
            String end = switch (outcome.exit()) {
                case FINDING -> " has a finding. ";
                case INCOMPLETE -> " could not examine everything. ";
                default -> " ended with code " + outcome.exit() + ". ";
            };
            throw new MojoFailureException(
                    ("gainsay " + command + end + String.join(" ", outcome.complaints())).strip());
        }
    }
}
