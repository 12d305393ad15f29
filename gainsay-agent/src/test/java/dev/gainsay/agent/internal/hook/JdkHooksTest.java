package dev.gainsay.agent.internal.hook;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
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
}
