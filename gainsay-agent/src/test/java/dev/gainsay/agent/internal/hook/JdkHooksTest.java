package dev.gainsay.agent.internal.hook;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JdkHooksTest {
    @Test
    void namesARequiredHookThatFindsNoPlace() {
        var places = HookPlace.entries("java/util/prefs/Preferences", "shred( burn(? userRoot(");

        assertThat(JdkHooks.install(Map.of(JdkHook.PREFERENCES, places), Map.of()))
                .containsExactly("java/util/prefs/Preferences.shred");
    }

    @Test
    void namesAFileWithoutDotsAndNeverAboveTheRoot() {
        String root = FileCall.absolute(File.separator);

        assertThat(FileCall.absolute("/a/./b/../.c")).isEqualTo(root + "a/.c");
        assertThat(FileCall.absolute("/a/../../../b")).isEqualTo(root + "b");
        assertThat(FileCall.absolute("/a/..")).isEqualTo(root);
        assertThat(FileCall.isWithin("/ab", "/a")).isFalse();
    }

    @Test
    void knowsTheNamesThatWindowsTakesForNoFile() {
        assertThat(List.of("C:/a/con", "C:/COM1.txt", "C:/a/aux .tar.gz", "C:/lpt2:", "C:/a/.. /b", "C:/a/..."))
                .allMatch(name -> WindowsNames.isSpecial(name, false));
        assertThat(List.of("C:/a/console", "C:/con/a", "C:/com10", "C:/a/..b", "C:/a/http:/b"))
                .noneMatch(name -> WindowsNames.isSpecial(name, false));
        assertThat(WindowsNames.isSpecial("C:/notes:old", true)).isTrue();
        assertThat(WindowsNames.isSpecial("C:/notes", true)).isFalse();
    }
}
