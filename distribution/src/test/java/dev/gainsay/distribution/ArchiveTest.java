package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
    private static final String LAUNCHER = Built.LAUNCHER.toString();
    private static final String PREPARING = "Preparing Gainsay";

    @Test
    void diffsFromAnotherFolderThroughALinkAndFromClassDataArchives(@TempDir Path temp) throws IOException {
        Folder project =
                Shop.writeNew(Shop.writeOld(Folder.repository(temp), "").commit(), "");
        String link =
                Files.createSymbolicLink(temp.resolve("link"), Built.LAUNCHER).toString();
        assertThat(project.run(link, "diff", "main").expecting(1)).contains(Shop.FINDING);

        Path loaded = temp.resolve("loaded.log");
        String again =
                project.with("GAINSAY_OPTS", "-Xlog:class+load:file=" + loaded).succeed(LAUNCHER, "--version");
        assertThat(again).contains("gainsay " + Built.VERSION).doesNotContain(PREPARING);
        assertThat(Files.readString(loaded).contains("source: shared objects file (top)"))
                .as("classes came from Gainsay's archive")
                .isTrue();
        assertThat(Built.list(Built.CACHE.resolve("gainsay")))
                .hasSize(2)
                .allSatisfy(
                        archives -> assertThat(archives.resolve("guests.jsa")).isRegularFile());
    }

    @Test
    void runsWhereNoCacheCanBeWritten(@TempDir Path temp) throws IOException {
        Folder folder = new Folder(temp)
                .write("file", "")
                .with("XDG_CACHE_HOME", temp.resolve("file").toString());
        assertThat(folder.succeed(LAUNCHER, "--version"))
                .contains(Built.VERSION)
                .doesNotContain(PREPARING, "mkdir");
    }

    @Test
    void anOldJavaIsBadInputAndNoFinding(@TempDir Path temp) throws IOException {
        Folder folder = new Folder(temp).write("bin/java", "#!/bin/sh\necho Unrecognized option >&2\nexit 1\n");
        folder.succeed("chmod", "+x", "bin/java");
        assertThat(folder.with("JAVA_HOME", temp.toString())
                        .run(LAUNCHER, "diff", "main")
                        .expecting(2))
                .contains("JDK 17 or later")
                .hasLineCount(1);
    }

    @Test
    void aCopiedLauncherSaysWhatIsMissing(@TempDir Path temp) throws IOException {
        Path copy = Files.copy(
                Built.LAUNCHER, Files.createDirectory(temp.resolve("bin")).resolve("gainsay"));
        assertThat(new Folder(temp).run("sh", copy.toString()).expecting(2)).contains("link to this script");
    }

    @Test
    void theManualsLinesPutItOnThePathWithCompletion() throws IOException {
        Folder.assumeInstalled("bash");
        String lines = Built.snippet("installing.md", "tar -xzf").replaceFirst("tar .*", "");
        String output = new Folder(Built.HOME.getParent()).succeed("bash", "-c", lines + """
                offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_gainsay; echo "${COMPREPLY[@]}"; }
                compopt() { :; }
                command -v gainsay
                offer gainsay red
                offer gainsay diff --bud
                """);
        assertThat(output.lines()).containsExactly(LAUNCHER, "reduce", "--budget");
    }

    @Test
    void theWindowsLauncherHasWindowsLineEnds() {
        assertThat(Built.HOME.resolve("bin/gainsay.cmd"))
                .content()
                .contains("\r\n")
                .doesNotContainPattern("[^\r]\n");
    }

    @Test
    void theNoticesNameEveryJarAndNoOther() throws IOException {
        String notices = Files.readString(Built.HOME.resolve("THIRD-PARTY-NOTICES.md"));
        List<String> named = quoted(notices.replaceAll("(?m)^(\\|[^|]*)\\|.*|^[^|].*", "$1"));
        List<String> jars = Built.list(Built.HOME.resolve("lib")).stream()
                .map(jar -> jar.getFileName().toString().replaceFirst("-\\d.*", ""))
                .filter(jar -> !jar.startsWith("gainsay-"))
                .toList();
        assertThat(jars)
                .filteredOn(jar -> named.stream().noneMatch(name -> covers(name, jar)))
                .as("jars to add to distribution/src/main/archive/THIRD-PARTY-NOTICES.md")
                .isEmpty();
        assertThat(named).isNotEmpty().allMatch(name -> jars.stream().anyMatch(jar -> covers(name, jar)));
        assertThat(quoted(notices))
                .filteredOn(name -> name.contains("/") || name.equals("LICENSE"))
                .allSatisfy(file -> assertThat(Built.HOME.resolve(file)).isRegularFile());
    }

    private static List<String> quoted(String markdown) {
        return Pattern.compile("`([^`]+)`")
                .matcher(markdown)
                .results()
                .map(name -> name.group(1))
                .toList();
    }

    private static boolean covers(String name, String jar) {
        return jar.matches(name.replace("*", ".+"));
    }
}
