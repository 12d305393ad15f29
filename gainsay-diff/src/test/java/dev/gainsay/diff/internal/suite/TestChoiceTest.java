package dev.gainsay.diff.internal.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TestChoiceTest {
    private static List<String> admitted(String... settings) {
        return Stream.of("TopTest", "a.OneTest", "a.slow.TwoTest", "a.Demo")
                .filter(new TestChoice(List.of(settings))::admits)
                .toList();
    }

    @Test
    void readsEachFormOfAPattern() {
        assertThat(admitted()).hasSize(4);
        assertThat(admitted("exclude\t**")).isEmpty();
        assertThat(admitted("include\t**/*Test.java", "exclude\t**/slow/**")).containsExactly("TopTest", "a.OneTest");
        assertThat(admitted("include\ta.OneTest", "include\tDem?")).containsExactly("a.OneTest", "a.Demo");
        assertThat(admitted("include\t%regex[a/.*Test.class]", "include\t!Two*"))
                .containsExactly("a.OneTest");
        assertThat(admitted("exclude-file\ta/Demo.class")).hasSize(3).doesNotContain("a.Demo");
    }

    @Test
    void choosesWhatAnyRunAdmits() {
        TestChoice choice = new TestChoice(List.of("run\t", "exclude-tags\tslow", "run\t", "include\tOneTest"));
        assertThat(choice.tags("a.OneTest")).isEmpty();
        assertThat(choice.tags("TopTest")).isEqualTo("((!((slow))))");
    }

    @Test
    void namesWhatItCannotReadAndLeavesNothingOutForIt() {
        TestChoice choice = new TestChoice(List.of("include\t%regex[(]", "exclude\tDemo#x", "include-tags\ta AND b"));
        assertThat(choice.unread()).containsExactly("the pattern %regex[(]", "the pattern Demo#x", "the tags a AND b");
        assertThat(choice.admits("a.Demo")).isTrue();
        assertThat(choice.tags("a.Demo")).isEmpty();
    }
}
