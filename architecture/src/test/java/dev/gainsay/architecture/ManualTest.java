package dev.gainsay.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Each {@code java} block of the manual is an excerpt of one source that the build compiles: an example's or a test's.
 * White space does not count, and a line {@code // ...} stands for any code.
 */
class ManualTest {
    private static final Path ROOT = Path.of("").toAbsolutePath().getParent();
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java\\s*?$(.*?)^ *```");

    @Test
    void everySnippetIsCompiled() throws IOException {
        List<String> sources = new ArrayList<>();
        for (Path file : files("{examples/*/src/main/java,*/src/test/java,examples/*/src/test/java}/**.java")) {
            sources.add(squeezed(Files.readString(file)));
        }
        List<String> strays = new ArrayList<>();
        int snippets = 0;
        for (Path page : files("{README.md,docs/*.md}")) {
            for (Matcher block = BLOCK.matcher(Files.readString(page)); block.find(); snippets++) {
                String snippet = block.group(1);
                if (sources.stream().noneMatch(source -> isExcerpt(snippet, source))) {
                    strays.add(ROOT.relativize(page) + ":" + snippet);
                }
            }
        }
        assertThat(snippets).isPositive();
        assertThat(strays)
                .as("Snippets that are in no example or test: copy each from one")
                .isEmpty();
    }

    @Test
    void anExcerptMayLeaveCodeOutButNotChangeIt() {
        String source = squeezed("void f() {\n    a();\n    b();\n    c();\n}");

        assertThat(isExcerpt("a();\r\n// ...\r\nc();", source)).isTrue();
        assertThat(isExcerpt("a();\nc();", source)).isFalse();
        assertThat(isExcerpt("c();\n// ...\na();", source)).isFalse();
    }

    private static boolean isExcerpt(String snippet, String source) {
        int from = 0;
        for (String piece : snippet.split("(?m)^\\s*// \\.\\.\\.\\s*$", -1)) {
            int at = source.indexOf(squeezed(piece), from);
            if (at < 0) {
                return false;
            }
            from = at + squeezed(piece).length();
        }
        return true;
    }

    private static String squeezed(String code) {
        return code.replaceAll("\\s+", "");
    }

    private static List<Path> files(String glob) throws IOException {
        var matcher = ROOT.getFileSystem().getPathMatcher("glob:" + glob);
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all.filter(file -> matcher.matches(ROOT.relativize(file))).toList();
        }
    }
}
