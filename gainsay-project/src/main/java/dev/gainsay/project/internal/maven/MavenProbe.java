package dev.gainsay.project.internal.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.graph.Dependency;
import org.jspecify.annotations.Nullable;

/**
 * A Maven core extension that takes everything but making classes out of a build, and describes its modules after it.
 *
 * <p>Skip properties would not do: each plugin has its own, and a POM's configuration overrides them. This class's
 * file is copied into a jar, so it has no nested classes. It is marked there as Java 8, so it uses nothing later.
 */
public final class MavenProbe extends AbstractMavenLifecycleParticipant {
    /** Plugins that judge, document, stamp or ship code, and make none. */
    private static final Pattern NEEDLESS_PLUGIN = Pattern.compile("(maven-)?("
            + "enforcer|apache-rat|checkstyle|pmd|spotbugs|findbugs|spotless|fmt|formatter|spring-javaformat|impsort"
            + "|sortpom|tidy|license|animal-sniffer|forbiddenapis|modernizer|japicmp|revapi|clirr|duplicate-finder"
            + "|dependency-check|jacoco|cobertura|javadoc|source|site|asciidoctor|gpg|cyclonedx|spdx|assembly|invoker"
            + "|surefire|failsafe|frontend|docker|jib|buildnumber|git-commit-id|git-build-hook|githook|git-code-format"
            + "|prettier|ktlint|detekt|rewrite|remote-resources|moditect|spring-boot|gainsay"
            + ")(-maven)?(-plugin)?");

    /** Goals of any plugin whose names say that they only judge. */
    private static final Pattern NEEDLESS_GOAL =
            Pattern.compile("(.*-)?(check|enforce|verify|validate|lint|analyze|audit)(-.*)?");

    private static final Pattern NEEDLESS_FLAG =
            Pattern.compile("(?s)-Werror|-g:.*|-Xdoclint.*|-Xplugin:ErrorProne.*|-Xep.*");
    private static final List<String> LEVELS =
            Arrays.asList("source", "target", "release", "testSource", "testTarget", "testRelease");

    private static final Pattern MULTI_RELEASE = Pattern.compile("(?i)Multi-Release[>:]\\s*(true|false)");
    private static final Pattern ARG_LINE = Pattern.compile("(?s)<argLine>(.*?)</argLine>");

    /** Every build seems to start at this time, so that {@code maven.build.timestamp} is the same on both sides. */
    private static final long START_MILLIS = 1_700_000_000_000L;

    /** By project, the configuration of its plugins as text, from before any was taken out. */
    private final Map<File, String> configurations = new HashMap<>();

    private final Map<File, List<String>> testChoices = new HashMap<>();

    /** Set by Maven's container. */
    @Nullable
    ProjectDependenciesResolver resolver;

    @Override
    @SuppressWarnings("JavaUtilDate") // Maven's API
    public void afterSessionStart(MavenSession session) throws MavenExecutionException {
        write(session, Collections.emptyList());
        session.getRequest().setStartTime(new Date(START_MILLIS));
        session.getRequest().getProjectBuildingRequest().setBuildStartTime(new Date(START_MILLIS));
    }

    @Override
    public void afterProjectsRead(MavenSession session) {
        for (MavenProject project : session.getProjects()) {
            configurations.put(project.getBasedir(), configurationOf(project));
            testChoices.put(project.getBasedir(), SurefireSettings.of(project, session.getUserProperties()));
            if (!Boolean.parseBoolean(session.getUserProperties().getProperty("gainsay.tests"))) {
                project.setDependencies(
                        without(project.getDependencies(), dependency -> "test".equals(dependency.getScope())));
            }
            for (String level : LEVELS) {
                String key = "maven.compiler." + level;
                if (isRetired(project.getProperties().getProperty(key))) {
                    project.getProperties().setProperty(key, "8");
                }
            }
            project.getBuild()
                    .setPlugins(without(
                            project.getBuildPlugins(),
                            plugin -> NEEDLESS_PLUGIN
                                    .matcher(plugin.getArtifactId())
                                    .matches()));
            project.getBuild().flushPluginMap();
            project.getBuildPlugins().forEach(MavenProbe::trim);
        }
    }

    private static String configurationOf(MavenProject project) {
        StringBuilder text = new StringBuilder();
        for (Plugin plugin : project.getBuildPlugins()) {
            text.append(plugin.getConfiguration());
            plugin.getExecutions().forEach(execution -> text.append(execution.getConfiguration()));
        }
        return text + "<argLine>" + project.getProperties().getProperty("argLine", "") + "</argLine>";
    }

    private static <T> List<T> without(List<T> all, Predicate<? super T> unwanted) {
        List<T> kept = new ArrayList<>(all);
        kept.removeIf(unwanted);
        return kept;
    }

    private static void trim(Plugin plugin) {
        for (PluginExecution execution : plugin.getExecutions()) {
            execution.setGoals(without(
                    execution.getGoals(), goal -> NEEDLESS_GOAL.matcher(goal).matches()));
        }
        if (plugin.getArtifactId().equals("maven-compiler-plugin")) {
            relax(plugin);
            plugin.getExecutions().forEach(MavenProbe::relax);
        }
    }

    /** Lets warnings pass, keeps line numbers, and lifts language levels that this JDK no longer compiles. */
    private static void relax(ConfigurationContainer compiler) {
        Xpp3Dom configuration = (Xpp3Dom) compiler.getConfiguration();
        if (configuration == null) {
            return;
        }
        for (int i = configuration.getChildCount() - 1; i >= 0; i--) {
            Xpp3Dom option = configuration.getChild(i);
            String name = option.getName();
            if (Arrays.asList("failOnWarning", "debug", "debuglevel").contains(name) || isNeedlessFlag(option)) {
                configuration.removeChild(i);
            } else if (LEVELS.contains(name) && isRetired(option.getValue())) {
                option.setValue("8");
            } else if (name.startsWith("compilerArg")) {
                for (int j = option.getChildCount() - 1; j >= 0; j--) {
                    if (isNeedlessFlag(option.getChild(j))) {
                        option.removeChild(j);
                    }
                }
            }
        }
        compiler.setConfiguration(configuration);
    }

    private static boolean isNeedlessFlag(Xpp3Dom option) {
        return option.getName().equals("Werror")
                || NEEDLESS_FLAG
                        .matcher(Objects.toString(option.getValue(), "").trim())
                        .matches();
    }

    private static boolean isRetired(@Nullable String level) {
        return level != null && level.trim().matches("1\\.[1-7]|[5-7]");
    }

    @Override
    public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
        if (session.getResult().hasExceptions()) {
            return;
        }
        List<String> lines = new ArrayList<>();
        for (MavenProject project : session.getProjects()) {
            if (!project.getPackaging().equals("pom")) {
                lines.add("module\t" + project.getBasedir());
                lines.add("classes\t" + project.getBuild().getOutputDirectory());
                lines.add("test-classes\t" + project.getBuild().getTestOutputDirectory());
                project.getCompileSourceRoots().forEach(root -> lines.add("sources\t" + root));
                for (Dependency dependency : dependencies(session, project)) {
                    String kind = dependency.getScope().equals("test") ? "test-dependency" : "dependency";
                    lines.add(kind + "\t" + dependency.getArtifact().getFile());
                }
                String configuration = configurations.getOrDefault(project.getBasedir(), "");
                for (Matcher options = ARG_LINE.matcher(configuration); options.find(); ) {
                    lines.add("jvm-options\t" + options.group(1).replaceAll("\\s+", " "));
                }
                for (String setting : testChoices.getOrDefault(project.getBasedir(), Collections.emptyList())) {
                    lines.add("test-choice\t" + setting);
                }
                markIfMultiRelease(project, configuration);
            }
        }
        if (!lines.isEmpty()) {
            SnapshotSpy.SEEN.forEach(file -> lines.add("input\t" + file));
        }
        write(session, lines);
    }

    /** Writes the line of the manifest that packaging would. */
    private static void markIfMultiRelease(MavenProject project, String configuration) throws MavenExecutionException {
        Path folder = Paths.get(project.getBuild().getOutputDirectory(), "META-INF");
        if (!Files.isDirectory(folder.resolve("versions"))) {
            return;
        }
        Matcher said = MULTI_RELEASE.matcher(configuration);
        Plugin jar = project.getPlugin("org.apache.maven.plugins:maven-jar-plugin");
        // From 3.4 on the jar plugin sees to it unasked, and a manifest that is made elsewhere most likely has the
        // line.
        boolean isAdded = jar == null
                || !String.valueOf(jar.getVersion()).matches("2\\..*|3\\.[0-3]\\..*")
                || configuration.contains("<manifestFile>");
        if (said.find() ? Boolean.parseBoolean(said.group(1)) : isAdded) {
            write(folder.resolve("MANIFEST.MF"), Arrays.asList("Manifest-Version: 1.0", "Multi-Release: true"));
        }
    }

    /** Compiling resolves only what the compiler needs, which leaves out the runtime scope. */
    private List<Dependency> dependencies(MavenSession session, MavenProject project) throws MavenExecutionException {
        try {
            return Objects.requireNonNull(resolver)
                    .resolve(new DefaultDependencyResolutionRequest(project, session.getRepositorySession()))
                    .getDependencies();
        } catch (DependencyResolutionException e) {
            throw new MavenExecutionException(e.getMessage(), e);
        }
    }

    private static void write(MavenSession session, List<String> lines) throws MavenExecutionException {
        write(Paths.get(session.getUserProperties().getProperty("gainsay.modules")), lines);
    }

    private static void write(Path file, List<String> lines) throws MavenExecutionException {
        try {
            Files.write(file, lines);
        } catch (IOException e) {
            throw new MavenExecutionException("Cannot describe the build to Gainsay", e);
        }
    }
}
