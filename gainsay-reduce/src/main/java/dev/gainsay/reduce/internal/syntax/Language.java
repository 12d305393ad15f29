package dev.gainsay.reduce.internal.syntax;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.treesitter.TreeSitterC;
import org.treesitter.TreeSitterHtml;
import org.treesitter.TreeSitterJava;
import org.treesitter.TreeSitterJavascript;
import org.treesitter.TreeSitterJson;
import org.treesitter.TreeSitterPython;

/** The languages whose syntax is known. */
public enum Language {
    JAVA("java"),
    JSON("json jsonl ndjson geojson ipynb har"),
    XML("xml pom svg xsd xsl xslt xhtml wsdl plist rss atom fxml"),
    HTML("html htm"),
    C("c h i"),
    JAVASCRIPT("js mjs cjs jsx"),
    PYTHON("py pyi"),
    /** Anything with brackets. */
    OTHER("");

    /** A grammar parses every candidate whole, which above this size takes longer than most commands. */
    private static final int LARGEST_PARSED = 2 << 20;

    private final String extensions;

    Language(String extensions) {
        this.extensions = extensions;
    }

    public static Language of(String fileName) {
        String extension = fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(language -> fileName.contains(".")
                        && List.of(language.extensions.split(" ")).contains(extension))
                .findFirst()
                .orElse(OTHER);
    }

    public boolean isCode() {
        return this == JAVA || this == C || this == JAVASCRIPT || this == PYTHON;
    }

    Syntax syntaxFor(int length) {
        if (length > LARGEST_PARSED) {
            return this == XML || this == HTML ? Tags.SYNTAX : Brackets.SYNTAX;
        }
        return switch (this) {
            case JAVA -> new Grammar(new TreeSitterJava());
            case JSON -> new Grammar(new TreeSitterJson());
            case XML -> Tags.SYNTAX;
            case HTML -> new Grammar(new TreeSitterHtml());
            case C -> new Grammar(new TreeSitterC());
            case JAVASCRIPT -> new Grammar(new TreeSitterJavascript());
            case PYTHON -> new Grammar(new TreeSitterPython());
            case OTHER -> Brackets.SYNTAX;
        };
    }
}
