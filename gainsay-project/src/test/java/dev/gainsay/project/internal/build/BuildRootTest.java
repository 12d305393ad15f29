package dev.gainsay.project.internal.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.project.internal.tree.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildRootTest {
    @TempDir
    Path top;

    private String rootSeenFromApp(String parent) throws IOException {
        Files.writeString(top.resolve("pom.xml"), parent + "<packaging>pom</packaging>");
        Files.writeString(Files.createDirectories(top.resolve("app")).resolve("pom.xml"), "");
        return BuildRoot.find(Folder.plain(top), "app/", "main").folder();
    }

    @Test
    void aParentOfMaven4NeedNotListItsSubprojects() throws IOException {
        assertThat(rootSeenFromApp("<modelVersion>4.1.0</modelVersion>")).isEmpty();
        assertThat(rootSeenFromApp("<project xmlns=\"http://maven.apache.org/POM/4.1.0\">"))
                .isEmpty();
        assertThat(rootSeenFromApp("<modelVersion>4.1.0</modelVersion><subprojects><subproject>x</subproject>"))
                .isEqualTo("app/");
        assertThat(rootSeenFromApp("<modelVersion>4.0.0</modelVersion><!-- <module>app</module> -->"))
                .isEqualTo("app/");
    }
}
