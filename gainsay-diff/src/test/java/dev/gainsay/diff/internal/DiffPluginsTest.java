package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Code whose changes only a dependency calls. */
class DiffPluginsTest {
    @TempDir
    Path folder;

    private EditedClasses plugin(String extra) throws IOException {
        return EditedClasses.of(
                        folder,
                        "package host; public interface Rule { String apply(String text); }",
                        "package host; public interface Plugin { void install(List<Rule> rules); }",
                        """
                        package host; public class Editor {
                            private final List<Rule> rules = new ArrayList<>();
                            public Editor(Plugin plugin) { plugin.install(rules); }
                            public String edit(String text) { for (Rule rule : rules) text = rule.apply(text); return text; }
                            public int size() { return rules.size(); }
                        }""",
                        """
                        package shop.internal; public class Quotes implements host.Rule {
                            public String apply(String text) { return text.isEmpty() ? «"''"¦"``"» : text; }
                        }""",
                        "public class QuotesPlugin implements host.Plugin { "
                                + "public void install(List<host.Rule> rules) { rules.add(new shop.internal.Quotes()); } }",
                        extra)
                .library("host")
                .inputsPerMethod(3000);
    }

    @Test
    void examinesAPluginThroughItsHost() throws Exception {
        Map<String, Reported> report = plugin("").methods();

        assertThat(report.get("host.Editor.edit").example())
                .contains("new host.Editor(new QuotesPlugin())", "returns \"``\"");
        assertThat(report.get("internal.Quotes.apply").verdict()).isEqualTo("tested");
        assertThat(report).doesNotContainKey("host.Editor.size");
    }

    @Test
    void comparesAProtectedMethodOfALibraryThatOnlyOneSideOverrides() throws Exception {
        Map<String, Reported> report = EditedClasses.of(
                        folder,
                        """
                        package host; public abstract class Filter {
                            protected boolean skips(int port) { return port == 1; }
                            public final String pass(int port) { return skips(port) ? "skipped" : "checked"; }
                        }""",
                        "public class Gate extends host.Filter { «¦protected boolean skips(int port) { return port <= 1; }» }",
                        "public class Wall extends host.Filter { «protected boolean skips(int port) { return false; }¦» }",
                        "public class Same extends host.Filter { «¦protected boolean skips(int port) { return 1 == port; }» }",
                        """
                        public class Recent extends LinkedHashMap<String, String> {
                            «¦protected boolean removeEldestEntry(Map.Entry<String, String> eldest) { return size() > 3; }»
                        }""")
                .unchangedLibrary("host")
                .inputsPerMethod(1000)
                .methods();

        assertThat(report.get("Gate.skips").example())
                .isEqualTo("return ((host.Filter) new Gate()).skips(0); => returns false / returns true");
        assertThat(report.get("Wall.skips").example()).endsWith(".skips(1); => returns false / returns true");
        assertThat(report.get("Same.skips").verdict()).isIn("tested", "proved");
        assertThat(report.get("Recent.removeEldestEntry").reason()).contains("only java.util.LinkedHashMap calls it");
    }

    @Test
    void leavesTheHostAloneWhereTheCodeHasItsOwnWayToTheChange() throws Exception {
        String own =
                "public class Texts { public static String quote(String text) { return new shop.internal.Quotes().apply(text); } }";

        assertThat(plugin(own).methods()).containsOnlyKeys("Texts.quote", "internal.Quotes.apply");
    }
}
