package dev.gainsay.worker.internal.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.internal.expr.Expr.Opaque;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.worker.internal.load.Linker;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.observe.Observer.Reach;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Looks at two values as the two sides' results, and says by which code a caller can tell them apart. */
class ObserverTest {
    private static final ClassLoader LOADER = ObserverTest.class.getClassLoader();
    private static final Opaque RESULT = new Opaque("result", Object.class);

    record Link(int value, @Nullable Link next) {
        @Override
        public String toString() {
            return "link";
        }
    }

    static final class Secretive {
        @SuppressWarnings("unused") // That nothing reads it is the point.
        private final int hidden;

        Secretive(int hidden) {
            this.hidden = hidden;
        }
    }

    /** No code here has changed, and no future is waited for. */
    private static final class Unchanged implements Observer.Monitor {
        @Override
        public void begin() {}

        @Override
        public boolean metChange() {
            return false;
        }

        @Override
        public void credit() {}

        @Override
        public @Nullable Observation abnormal(AccessPath route, @Nullable Throwable thrown) {
            return thrown == null
                    ? null
                    : Observation.of(route, Kind.THROWN, thrown.getClass().getName());
        }

        @Override
        public boolean drewRandomNumbers() {
            return false;
        }

        @Override
        public boolean await(Future<?> future) {
            return future.isDone();
        }
    }

    private final SharedApi api = new SharedApi(
            List.of(LOADER, LOADER), ObserverTest.class.getPackageName(), Set.of(ObserverTest.class.getName()));
    private final List<Note> notes = new ArrayList<>();
    private Reach reach = Reach.NONE;

    private List<Observation> look(Object value) {
        Observer observer = new Observer(api, new Linker(LOADER), new Unchanged());
        List<Observation> observations = observer.start("", true);
        observer.see(value, AccessPath.from(RESULT, 0), false);
        reach = observer.finish(false);
        return observations;
    }

    /** The code that shows the first difference, or nothing. */
    private String difference(Object old, Object next) {
        Difference difference = Difference.between(look(old), look(next), false, any -> false, notes::add);
        if (difference == null) {
            return "";
        }
        JavaPrinter printer = new JavaPrinter(JavaPrinter.Style.SHORT);
        printer.add(
                printer.print(Objects.requireNonNull(difference.next().route).follow(RESULT, printer)));
        return String.join(" ", printer.statements());
    }

    private static Link chain(int length, int last) {
        Link link = new Link(last, null);
        for (int i = 1; i < length; i++) {
            link = new Link(0, link);
        }
        return link;
    }

    @Test
    void comparesContentAndNotHashCodes() {
        assertThat(difference("Aa", "BB")).isEqualTo("result");
        assertThat(difference(List.of(0, 31), List.of(1, 0))).isEqualTo("result");
        assertThat(difference(Map.of("a", List.of(1L)), Map.of("a", List.of(1L))))
                .isEmpty();
    }

    @Test
    void followsAChainToItsEnd() {
        assertThat(difference(chain(40, 1), chain(40, 2))).endsWith(".next()".repeat(39) + ".value()");
        assertThat(reach.cut()).isFalse();
    }

    @Test
    void seesTheLastOfManyElements() {
        List<Integer> many = IntStream.range(0, 10_000).boxed().toList();
        List<Integer> other =
                Stream.concat(many.stream().limit(9_999), Stream.of(-1)).toList();
        assertThat(difference(many, other)).isNotEmpty();
    }

    @Test
    void saysWhenALimitKeptItFromSeeingAll() {
        assertThat(difference(chain(200, 1), chain(200, 2))).isEmpty();
        assertThat(reach.cut()).isTrue();
        look(new CompletableFuture<String>());
        assertThat(reach.cut()).isTrue();
    }

    @Test
    void looksIntoAnExceptionAndOnlyNotesItsMessage() {
        assertThat(difference(new SQLException("a", "23000"), new SQLException("a", "42000")))
                .endsWith(".getSQLState()");
        assertThat(difference(new RuntimeException("a", new Error()), new RuntimeException("a", new Exception())))
                .contains(".getCause()");
        assertThat(difference(new IllegalStateException("no room"), new IllegalStateException("full")))
                .isEmpty();
        assertThat(notes).contains(Note.MESSAGE);
    }

    @Test
    void looksAtWhatAFutureGives() {
        assertThat(difference(CompletableFuture.completedFuture(1), CompletableFuture.completedFuture(2)))
                .endsWith(".get()");
    }

    @Test
    void triesToChangeACollection() {
        assertThat(difference(new ArrayList<>(List.of(1)), List.of(1))).isNotEmpty();
        assertThat(difference(List.of(1), List.copyOf(new ArrayList<>(List.of(1)))))
                .isEmpty();
    }

    @Test
    void countsOnlyAnOrderThatIsPromised() {
        assertThat(difference(new LinkedHashSet<>(List.of(1, 2)), new LinkedHashSet<>(List.of(2, 1))))
                .isEqualTo("result");
        assertThat(difference(new HashSet<>(List.of(1, 2)), new LinkedHashSet<>(List.of(2, 1))))
                .isEmpty();
        assertThat(notes).containsExactly(Note.ORDER);
    }

    @Test
    void readsNoPrivateField() {
        assertThat(difference(new Secretive(1), new Secretive(2))).isEmpty();
    }
}
