package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run over abstract classes that the code leaves to its users to extend. */
class DiffSubclassesTest {
    private static final String[] TYPES = {"""
        public abstract class Polygon {
            public abstract int sides();
            public abstract long unused(double scale, int[] points);
            public int angles() { return «sides() == 0 ? 0 : ¦»(sides() - 2) * 180; }
        }""", """
        public abstract class Job {
            private final int limit;
            protected Job(int base) { limit = base + extra(); }
            protected abstract int extra();
            protected abstract void step(int index);
            public final void perform() { if (limit == 1) { step(«0¦1»); } }
        }""", """
        public abstract class Codec<T> {
            protected abstract T decode(T raw);
            public boolean keeps(T raw) { return decode(raw) == null«¦ && raw == null»; }
        }""", """
        public abstract class Label implements Function<String, String>, Comparable<Label> {
            public int width() { return apply("").length()«¦ + 1»; }
        }""", """
        public abstract class Grown {
            «¦protected abstract int added();»
            public int size() { return «0¦added()»; }
        }"""};

    @TempDir
    static Path folder;

    private static Map<String, Reported> report;

    @BeforeAll
    static void diff() throws Exception {
        report = EditedClasses.of(folder, TYPES).methods();
    }

    @Test
    void searchesTheAnswersOfAbstractMethods() {
        assertThat(report.get("Polygon.angles").example())
                .contains("new Polygon() { public int sides() { return 0; }")
                .endsWith("=> returns 0 / returns -360");
    }

    @Test
    void notesTheHooksThatAreCalledAndAnswersDuringConstruction() {
        assertThat(report.get("Job.perform").example()).contains("[\"step\", 0]", "[\"step\", 1]");
    }

    @Test
    void writesSubclassesOfGenericTypesThatCompile() {
        assertThat(report.get("Codec.keeps").example()).endsWith("=> returns true / returns false");
        assertThat(report.get("Label.width").example())
                .contains("public String apply(String ", "public int compareTo(Label ")
                .endsWith("=> returns 0 / returns 1");
    }

    @Test
    void skipsAClassWhoseSidesLeaveDifferentMethodsToWrite() {
        assertThat(report.get("Grown.size").reason()).contains("no shop.Grown can be built");
    }
}
