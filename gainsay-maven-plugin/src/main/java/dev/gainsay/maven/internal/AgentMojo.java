package dev.gainsay.maven.internal;

import java.io.File;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/** Adds Gainsay's agent to the {@code argLine} property of Surefire and Failsafe, after what is there, such as JaCoCo's. */
@Mojo(
        name = "agent",
        threadSafe = true,
        defaultPhase = LifecyclePhase.PROCESS_TEST_CLASSES,
        requiresDependencyResolution = ResolutionScope.TEST)
@SuppressWarnings("NullAway.Init") // Maven sets the fields
public final class AgentMojo extends AbstractMojo {
    private static final String ARG_LINE = "argLine";

    /** Leaves the goal out. */
    @Parameter(property = "gainsay.skip")
    private boolean skip;

    @Parameter(defaultValue = "${project}", readonly = true)
    private MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true)
    private MavenSession session;

    @Override
    public void execute() {
        String before = project.getProperties().getProperty(ARG_LINE, "");
        // The agent is the very jar that the tests load, so the two cannot be of different versions.
        Artifact junit = project.getArtifactMap().get("dev.gainsay:gainsay-junit");
        String agent = skip || junit == null ? "" : option(junit.getFile());
        // It is set even when empty, because Surefire would pass on an undefined @{argLine} as it stands.
        project.getProperties().setProperty(ARG_LINE, before.contains(agent) ? before : (before + " " + agent).strip());
        if (!agent.isEmpty() && session.getUserProperties().containsKey(ARG_LINE)) {
            getLog().warn("-DargLine overrides the property that holds the agent: add " + agent + " to it.");
        }
    }

    private static String option(File jar) {
        return "\"-javaagent:" + jar + "\"";
    }
}
