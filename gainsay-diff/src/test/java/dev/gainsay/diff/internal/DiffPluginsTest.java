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
    void leavesTheHostAloneWhereTheCodeHasItsOwnWayToTheChange() throws Exception {
        String own =
                "public class Texts { public static String quote(String text) { return new shop.internal.Quotes().apply(text); } }";

        assertThat(plugin(own).methods()).containsOnlyKeys("Texts.quote", "internal.Quotes.apply");
    }
}
