package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A new Gradle project, set up with the manual's own lines. */
class GradleProjectTest {
    @Test
    void getsAShrunkFailureAndAFinding(@TempDir Path temp) throws IOException {
        Folder.assumeInstalled("gradle");
        Folder project = Folder.repository(temp)
                .with("REPOSITORY", "-Dmaven.repo.local=" + Built.REPOSITORY)
                .write("settings.gradle", "")
                .write("gradle.properties", "org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .write("build.gradle.kts", """
                        plugins { java }

                        dependencies {
                            testImplementation("org.junit.jupiter:junit-jupiter:5.14.5")
                            testRuntimeOnly("org.junit.platform:junit-platform-launcher")
                        }

                        tasks.test { useJUnitPlatform() }

                        """ + Built.snippet("installing.md", "JavaExec"));
        Shop.writeOld(project, "").commit();
        Shop.writeProperty(Shop.writeNew(project, ""), "");

        // One run does both, because each start of Gradle costs many seconds.
        String command = Built.snippet("installing.md", "gradle gainsay").strip();
        String output = project.run("sh", "-c", command + " test --continue --no-daemon \"$REPOSITORY\"")
                .expecting(1);
        assertThat(output).contains(Shop.FINDING, "Task :gainsay FAILED", "Task :test FAILED");
        assertThat(project.read("build/test-results/test/TEST-shop.ShippingTest.xml"))
                .contains("cents = 5001");
    }
}
