package dev.gainsay.worker.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.protocol.CallRoles;
import dev.gainsay.worker.internal.protocol.FieldWrites;
import dev.gainsay.worker.internal.protocol.MemberMap;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Draws scenarios of a few methods, and reads them as Java. Nothing is run. */
class ScenariosTest {
    private static final int DRAWS = 1500;

    static final class Form {
        private int age;
        private int visits;

        int getAge() {
            return age;
        }

        int visit() {
            return visits++;
        }
    }

    record Member(String id) {}

    record Ticket(String owner) {}

    interface Ledger {
        long balance(String account);

        long post(long cents);
    }

    interface Calls {
        static void submit(Form form) {}

        static void close(Ticket ticket, Member member) {}

        static void parse(String text) {}

        static void pay(Ledger ledger) {}

        static <T extends Comparable<T>> void max(T one, T other) {}
    }

    private CallRoles roles = CallRoles.GUESSED;

    private Scenarios of(String name) {
        Set<String> examined = Set.of(ScenariosTest.class.getName());
        TypeIndex index = new TypeIndex(
                Map.of(),
                Map.of(),
                Map.of(Ledger.class.getName(), Set.of("balance", "post")),
                examined,
                Map.of(),
                Map.of(),
                Set.of(),
                Map.of(),
                new FieldWrites(Set.of(FieldWrites.key(Form.class.getName(), "age")), Set.of(), Set.of()),
                MemberMap.NONE,
                roles);
        SharedApi api =
                new SharedApi(List.of(getClass().getClassLoader()), getClass().getPackageName(), examined);
        Method method = Stream.of(Calls.class.getDeclaredMethods())
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return new Scenarios(new InputPlans(api, index, List.of(), false), Calls.class, method, false, null);
    }

    /** Also sees that the choices of each give the same scenario again. */
    private static List<String> drawn(Scenarios scenarios) {
        Tape tape = new Tape();
        Dice dice = new Dice(1);
        List<String> all = new ArrayList<>();
        for (int i = 0; i < DRAWS; i++) {
            tape.roll(dice);
            String code = JavaPrinter.brief(scenarios.draw(tape).call());
            tape.replay(tape.choices());
            assertThat(JavaPrinter.brief(scenarios.draw(tape).call())).isEqualTo(code);
            all.add(code);
        }
        return all;
    }

    private static Scenario simplest(Scenarios scenarios) {
        Tape tape = new Tape();
        tape.replay(Choices.NONE);
        return scenarios.draw(tape);
    }

    private List<String> commands() {
        Expr.Local ledger = (Expr.Local) simplest(of("pay")).call().arguments().get(0);
        return ((Expr.Stub) ledger.initial())
                .answers().stream()
                        .filter(Expr.Answer::command)
                        .map(answer -> answer.method().getName())
                        .toList();
    }

    @Test
    void fillsOnlyTheFieldsThatNoCodeAssigns() {
        assertThat(drawn(of("submit")))
                .anyMatch(code -> code.contains("inject(form, \"age\""))
                .noneMatch(code -> code.contains("\"visits\""));
    }

    @Test
    void makesAnArgumentFromThePartOfALaterOne() {
        assertThat(drawn(of("close"))).anyMatch(code -> code.contains("new Ticket(member.id())"));
    }

    @Test
    void repeatsATextUpToTheEdgesOfALimit() {
        Scenarios scenarios = of("parse");
        scenarios.sizeBy(List.of("unrelated", 100));
        assertThat(String.join(" ", drawn(scenarios))).contains(".repeat(99)", ".repeat(100)", ".repeat(101)");
    }

    @Test
    void givesATypeVariableOneClassInAScenario() {
        assertThat(drawn(of("max")))
                .anyMatch(code -> code.matches("Calls.max\\(-?\\d+, -?\\d+\\)"))
                .noneMatch(code -> code.matches("Calls.max\\((-?\\d+, \".*\"|\".*\", -?\\d+)\\)"));
    }

    @Test
    void variesOnlyTheAnswersThatWereAskedFor() throws NoSuchMethodException {
        Scenarios scenarios = of("pay");
        long before = drawn(scenarios).stream()
                .filter(code -> code.contains("args[0]"))
                .count();
        simplest(scenarios).asked().add(Ledger.class.getMethod("balance", String.class));
        long after = drawn(scenarios).stream()
                .filter(code -> code.contains("args[0]"))
                .count();
        assertThat(before).isLessThan(DRAWS / 20);
        assertThat(after).isGreaterThan(DRAWS / 4);
    }

    @Test
    void takesTheUsersWordOverAGuessAndTheLongerPatternOverTheShorter() {
        assertThat(commands()).containsExactly("balance", "post");
        roles = new CallRoles(List.of(), List.of("*#bal*"));
        assertThat(commands()).containsExactly("post");
        roles = new CallRoles(List.of("*.ScenariosTest.Ledger#balance"), List.of("*.Ledger"));
        assertThat(commands()).containsExactly("balance");
    }

    @Test
    void refusesAPatternThatIsMalformedOrSaysBoth() {
        assertThatThrownBy(() -> new CallRoles(List.of("Ledger::post"), List.of()))
                .hasMessageContaining("is no pattern");
        assertThatThrownBy(() -> new CallRoles(List.of("*#post"), List.of("*#post")))
                .hasMessageContaining("both");
    }
}
