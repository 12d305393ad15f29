package dev.gainsay.report.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.report.internal.coverage.Coverage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the page. */
public final class Page {
    private Page() {}

    /** The page's HTML, with the {@code report} of a diff or a check if there is one. */
    public static String write(Coverage coverage, @Nullable Report report) {
        return write(coverage, new PageData(coverage).index(report));
    }

    /** The page of a run of {@code mutate}, whose mutants are in the coverage. {@code leftOut} says why, by test. */
    public static String ofMutants(Coverage coverage, String headline, Map<String, String> leftOut) {
        return write(coverage, new PageData(coverage).indexOfMutants(headline, leftOut));
    }

    private static String write(Coverage coverage, String index) {
        String style = resource("page.css");
        String script = resource("page.js");
        PageData data = new PageData(coverage);
        // Each file is parsed only when it is opened.
        StringBuilder blocks = new StringBuilder(block("index", index));
        for (int i = 0; i < coverage.files().size(); i++) {
            blocks.append(block("file-" + i, data.file(coverage.files().get(i))));
        }
        return resource("page.html").formatted(hash(style), hash(script), style, blocks, script);
    }

    private static String block(String id, String json) {
        return "<script type=\"application/json\" id=\"" + id + "\">" + json.replace("<", "\\u003c") + "</script>\n";
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name))) {
            // A browser hashes the text after it has made line ends uniform.
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String hash(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
