package dev.gainsay.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gainsay;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.Test;

class MarkdownReportTest {
    @Test
    void keepsAllThatComesFromTheCodeInsideCode() {
        Gainsay.forAll(Reports.HOSTILE, text -> {
                    String page = Format.MARKDOWN.write(Reports.diff(text, 2), Reports.PLAIN);
                    StringBuilder prose = new StringBuilder();
                    List<String> code = new ArrayList<>();
                    Parser.builder().build().parse(page).accept(new AbstractVisitor() {
                        @Override
                        public void visit(Text node) {
                            prose.append(node.getLiteral());
                        }

                        @Override
                        public void visit(HtmlInline node) {
                            prose.append(node.getLiteral());
                        }

                        @Override
                        public void visit(HtmlBlock node) {
                            prose.append(node.getLiteral());
                        }

                        @Override
                        public void visit(Code node) {
                            code.add(node.getLiteral());
                        }

                        @Override
                        public void visit(FencedCodeBlock node) {
                            code.add(node.getLiteral());
                        }
                    });
                    assertThat(prose)
                            .contains("2 methods behave differently")
                            .doesNotContain("intruder", "@", "<img", "`", "|");
                    assertThat(code)
                            .filteredOn(part -> !part.equals("gainsay accept"))
                            .hasSize(10)
                            .allMatch(part -> part.contains("intruder"));
                    assertThat(page).doesNotContain("\033", "\r", "\u202E");
                })
                .seed(1)
                .tries(300)
                .check();
    }

    @Test
    void fitsACommentAndSaysWhatItLeftOut() {
        String page = Format.MARKDOWN.write(Reports.diff("é".repeat(2000), 300), Reports.PLAIN);

        assertThat(page.getBytes(UTF_8).length).isLessThan(65_536);
        assertThat(page).contains("300 methods behave", "Not examined").containsPattern("no room for 2\\d\\d more");
    }
}
