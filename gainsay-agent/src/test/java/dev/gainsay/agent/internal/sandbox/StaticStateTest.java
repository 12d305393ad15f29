package dev.gainsay.agent.internal.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StaticStateTest {
    private final StaticState state = new StaticState(getClass().getClassLoader(), name -> name.startsWith("shop."));
    private final List<String> own = new ArrayList<>();
    private final List<String> ofLibrary = new ArrayList<>();

    private void run(String added) {
        state.reading(own, Sandbox.fieldId("shop/Till", "ALL"));
        state.reading(ofLibrary, Sandbox.fieldId("lib/Zones", "ALL"));
        own.add(added);
        ofLibrary.add(added);
        state.keepFirstUseOfLibraries();
        state.restore();
    }

    @Test
    void keepsOnlyWhatALibrarySetsUpOnItsFirstUse() {
        run("first");
        run("second");

        assertThat(own).isEmpty();
        assertThat(ofLibrary).containsExactly("first");
    }
}
