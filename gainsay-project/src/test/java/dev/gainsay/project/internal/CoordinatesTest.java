package dev.gainsay.project.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.internal.BadInput;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user's settings mirror every repository to a folder. */
class CoordinatesTest {
    private Checkout home;

    @BeforeEach
    void mirror(@TempDir Path temp) throws IOException {
        home = new Checkout(temp).write("settings.xml", """
                <settings>
                  <localRepository>%s</localRepository>
                  <mirrors><mirror><id>folder</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>
                </settings>""".formatted(
                        temp.resolve("local"), temp.resolve("remote").toUri()));
    }

    private void publish(String name, String... dependencies) throws IOException {
        String file = "remote/acme/" + name + "/1/" + name + "-1";
        home.write(
                file + ".pom",
                "<project><modelVersion>4.0.0</modelVersion>" + coordinates(name) + "<dependencies>"
                        + String.join("", dependencies) + "</dependencies></project>");
        try (var jar = new ZipOutputStream(Files.newOutputStream(home.top.resolve(file + ".jar")))) {
            jar.putNextEntry(new ZipEntry("A.class"));
        }
    }

    private static String coordinates(String name) {
        return "<groupId>acme</groupId><artifactId>" + name + "</artifactId><version>1</version>";
    }

    private static String on(String name, String how) {
        return "<dependency>" + coordinates(name) + how + "</dependency>";
    }

    private Side resolve(String coordinate) {
        var settings = ContextOverrides.create().withUserSettings(true).withMavenUserHomeOverride(home.top);
        try (var coordinates = new Coordinates(settings, home.progress::add)) {
            return coordinates.resolve(coordinate);
        }
    }

    @Test
    void bringsWhatALibraryRunsWith() throws IOException {
        publish("app", on("direct", ""), on("extra", "<optional>true</optional>"), on("absent", "<scope>test</scope>"));
        publish("direct", on("deep", "<scope>runtime</scope>"));
        publish("deep");
        publish("extra");
        Side side = resolve("acme:app:1");
        assertThat(side.subject()).containsExactly(home.top.resolve("local/acme/app/1/app-1.jar"));
        assertThat(side.dependencies())
                .map(jar -> jar.getFileName().toString())
                .containsExactly("direct-1.jar", "deep-1.jar", "extra-1.jar");
    }

    @Test
    void findsPublishedTestsAndThoseOfTheirLibrariesThatCanBeHad() throws IOException {
        publish("app", on("helper", "<scope>test</scope>"), on("absent", "<scope>test</scope>"));
        publish("helper", on("deep", ""));
        publish("deep");
        home.write("remote/acme/app/1/app-1-tests.jar", "");
        var settings = ContextOverrides.create().withUserSettings(true).withMavenUserHomeOverride(home.top);
        try (var coordinates = new Coordinates(settings, home.progress::add)) {
            assertThat(coordinates.attachment("acme:app:1", "tests"))
                    .contains(home.top.resolve("local/acme/app/1/app-1-tests.jar"));
            assertThat(coordinates.attachment("acme:helper:1", "tests")).isEmpty();
            assertThat(coordinates.testLibraries("acme:app:1"))
                    .map(jar -> jar.getFileName().toString())
                    .containsExactly("helper-1.jar", "deep-1.jar");
        }
    }

    @Test
    void doesWithoutAnOptionalDependencyThatIsGone() throws IOException {
        publish("app", on("absent", "<optional>true</optional>"));
        assertThat(resolve("acme:app:1").dependencies()).isEmpty();
        assertThat(home.progress).anyMatch(line -> line.contains("optional"));
    }

    @Test
    void namesWhatIsMissing() throws IOException {
        publish("app", on("absent", ""));
        assertThatThrownBy(() -> resolve("acme:app:2"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("a jar of acme:app:2:");
        assertThatThrownBy(() -> resolve("acme:app:1"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("acme:absent:1, which acme:app:1 needs");
        home.write("settings.xml", "<settings");
        assertThatThrownBy(() -> resolve("acme:app:1"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("settings.xml");
    }
}
