package dev.gainsay.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.gainsay.Gainsay;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class SarifReportTest {
    private static JsonNode sarif(String text) throws IOException {
        return new JsonMapper().readTree(Format.SARIF.write(Reports.diff(text, 1), Reports.PLAIN));
    }

    @Test
    void meetsTheSchemaWhateverTheTexts() throws IOException {
        JsonSchema schema;
        try (InputStream in = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
            schema = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(in);
        }
        assertThat(schema.validate(new JsonMapper().readTree("{\"version\": \"2.1.0\", \"runs\": [{}]}")))
                .isNotEmpty();

        Gainsay.forAll(Reports.HOSTILE, text -> {
                    JsonNode log = sarif(text);
                    assertThat(schema.validate(log)).isEmpty();
                    assertThat(log.at("/runs/0/results/0/message/text").asText())
                            .contains("intruder")
                            .doesNotContain("](", "\033")
                            .doesNotContainPattern("(?<!\\{)\\{0");
                })
                .seed(1)
                .tries(50)
                .check();
    }

    @Test
    void pointsAtTheChangedLines() throws IOException {
        JsonNode results = sarif("Cart").at("/runs/0/results");

        assertThat(results.findValuesAsText("ruleId")).containsExactly("differs", "unreached", "skipped", "unexamined");
        assertThat(results.at("/0/locations/0/physicalLocation"))
                .hasToString(
                        "{\"artifactLocation\":{\"uri\":\"src%20main/shop/Cart.java\"},\"region\":{\"startLine\":3,\"endLine\":3}}");
        assertThat(results.at("/0/relatedLocations").findValuesAsText("startLine"))
                .endsWith("9");
    }

    @Test
    void hasWhatCodeScanningAsksFor() throws IOException {
        JsonNode run = sarif("Cart").at("/runs/0");

        assertThat(run.at("/tool/driver/rules")).isNotEmpty().allSatisfy(rule -> {
            assertThat(rule.at("/fullDescription/text").asText()).endsWith(".");
            assertThat(rule.at("/help/text").asText()).endsWith(".");
        });
        assertThat(run.findValuesAsText("primaryLocationLineHash"))
                .hasSize(run.get("results").size())
                .doesNotHaveDuplicates();
    }
}
