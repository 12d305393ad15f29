package dev.gainsay.project.internal.maven;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The settings by which one execution of Surefire chooses its tests. It is copied as {@link MavenProbe} is. */
final class SurefireSettings {
    private static final List<String> DEFAULT_INCLUDES =
            Arrays.asList("**/Test*.java", "**/*Test.java", "**/*Tests.java", "**/*TestCase.java");
    private static final List<String> UNREAD = Arrays.asList(
            "includesFile", "excludesFile", "includeJUnit5Engines", "excludeJUnit5Engines", "suiteXmlFiles");

    private final List<Object> configurations;
    private final Properties properties;
    private final List<String> lines = new ArrayList<>();

    private SurefireSettings(Plugin plugin, PluginExecution execution, Properties properties) {
        this.configurations = Arrays.asList(execution.getConfiguration(), plugin.getConfiguration());
        this.properties = properties;
    }

    /** Each setting as its kind, a tab and its value. It never fails: what cannot be read is of the kind "unread". */
    static List<String> of(MavenProject project, Properties given) {
        List<String> lines = new ArrayList<>();
        try {
            Properties properties = new Properties();
            properties.putAll(project.getProperties());
            properties.putAll(given);
            for (Plugin plugin : project.getBuildPlugins()) {
                for (PluginExecution execution : plugin.getExecutions()) {
                    if ("maven-surefire-plugin".equals(plugin.getArtifactId())
                            && execution.getGoals().contains("test")
                            && !"none".equals(execution.getPhase())) {
                        lines.addAll(new SurefireSettings(plugin, execution, properties).read(given));
                    }
                }
            }
        } catch (RuntimeException | LinkageError e) {
            lines.clear();
        }
        return lines.isEmpty() ? Collections.singletonList("unread\tSurefire's configuration") : lines;
    }

    private List<String> read(Properties given) {
        lines.add("run\t");
        // On the command line, these only ask for a quick build.
        boolean isQuick = given.containsKey("skipTests") || given.containsKey("maven.test.skip");
        if (!isQuick
                && (values("skipTests", "skipTests").contains("true")
                        || values("skip", "maven.test.skip").contains("true"))) {
            add("exclude", Collections.singletonList("**"));
            return lines;
        }
        List<String> named = values("test", "test");
        if (named.isEmpty()) {
            List<String> includes = values("includes", "surefire.includes");
            boolean hasFile = !values("includesFile", "surefire.includesFile").isEmpty();
            if (!hasFile) {
                add("include", includes.isEmpty() ? DEFAULT_INCLUDES : includes);
            }
            add("exclude", values("excludes", "surefire.excludes"));
        } else {
            add("include", named);
        }
        add("include-tags", values("groups", "groups"));
        add("exclude-tags", values("excludedGroups", "excludedGroups"));
        for (String name : UNREAD) {
            if (!values(name, "surefire.".concat(name)).isEmpty()) {
                add("unread", Collections.singletonList(name));
            }
        }
        return lines;
    }

    private void add(String kind, List<String> values) {
        values.forEach(value -> lines.add(String.join("\t", kind, value)));
    }

    /** The entries of a parameter, or else of the property that stands in for it. */
    private List<String> values(String parameter, String property) {
        List<String> texts = new ArrayList<>();
        for (Object configuration : configurations) {
            Xpp3Dom option = configuration == null ? null : ((Xpp3Dom) configuration).getChild(parameter);
            if (option != null) {
                texts.add(Objects.toString(option.getValue(), ""));
                for (Xpp3Dom entry : option.getChildren()) {
                    texts.add(Objects.toString(entry.getValue(), ""));
                }
                break;
            }
        }
        List<String> entries = entries(String.join(",", texts));
        return entries.isEmpty() ? entries(properties.getProperty(property, "")) : entries;
    }

    private static List<String> entries(String text) {
        List<String> entries = new ArrayList<>();
        for (String entry : text.split(",", -1)) {
            entries.add(entry.replaceAll("\\s+", " ").trim());
        }
        entries.removeIf(String::isEmpty);
        return entries;
    }
}
