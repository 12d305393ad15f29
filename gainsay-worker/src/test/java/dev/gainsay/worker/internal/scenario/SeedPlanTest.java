package dev.gainsay.worker.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gainsay;
import dev.gainsay.Gens;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.protocol.CallRoles;
import dev.gainsay.worker.internal.protocol.FieldWrites;
import dev.gainsay.worker.internal.protocol.MemberMap;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import dev.gainsay.worker.internal.protocol.SeedTerm.Sort;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

public class SeedPlanTest {
    private static final String BASKET = Basket.class.getName();
    private static final SeedTerm OBJECT = SeedTerm.of(Sort.OBJECT, BASKET, "0");

    private final InputPlans inputs = new InputPlans(
            new SharedApi(List.of(getClass().getClassLoader()), null, Set.of()),
            new TypeIndex(
                    Map.of(),
                    Map.of(),
                    Map.of(),
                    Set.of(),
                    Map.of(),
                    Map.of(),
                    Set.of(),
                    Map.of(),
                    new FieldWrites(Set.of(), Set.of(), Set.of()),
                    MemberMap.NONE,
                    CallRoles.GUESSED),
            List.of(),
            false);

    public static class Basket {
        public Basket(String owner) {}

        public void add(String name, long count, double price, char mark, boolean fresh, Runnable unknown) {}

        public void weigh(int[] grams) {}
    }

    public record Item(String name, long count, double price, char mark, boolean fresh) {}

    public record Visit(String owner, List<Item> items, List<Integer> grams) {}

    public record TwoVisits(Visit first, Visit second) {}

    private static SeedTerm literal(Object value) {
        return SeedTerm.of(Sort.LITERAL, value.getClass().getName(), value.toString());
    }

    private static Seed seed(Visit visit) {
        List<SeedTerm> steps = visit.items().stream()
                .map(item -> SeedTerm.of(
                        Sort.CALL,
                        BASKET,
                        "add(Ljava/lang/String;JDCZLjava/lang/Runnable;)V",
                        OBJECT,
                        literal(item.name()),
                        literal(item.count()),
                        literal(item.price()),
                        literal(item.mark()),
                        literal(item.fresh()),
                        SeedTerm.of(Sort.UNKNOWN, "shop.BasketTest$1", "")))
                .toList();
        SeedTerm grams = new SeedTerm(
                Sort.ARRAY,
                "[I",
                "",
                visit.grams().stream().map(SeedPlanTest::literal).toList());
        return new Seed(
                List.of(SeedTerm.of(Sort.STATIC_CALL, BASKET, "<init>(Ljava/lang/String;)V", literal(visit.owner()))),
                steps,
                SeedTerm.of(Sort.CALL, BASKET, "weigh([I)V", OBJECT, grams),
                true);
    }

    private static Visit visit(Scenario scenario) {
        List<Item> items = scenario.preparations().stream()
                .map(step -> values(((Expr.Call) step).arguments().subList(0, 5)))
                .map(v ->
                        new Item((String) v.get(0), (Long) v.get(1), (Double) v.get(2), (Character) v.get(3), (Boolean)
                                v.get(4)))
                .toList();
        Expr.Call made = (Expr.Call) ((Expr.Local) scenario.call().receiver()).initial();
        Expr.ArrayOf grams =
                (Expr.ArrayOf) ((Expr.Local) scenario.call().arguments().get(0)).initial();
        return new Visit(
                (String) values(made.arguments()).get(0),
                items,
                values(grams.elements()).stream().map(Integer.class::cast).toList());
    }

    private static List<Object> values(List<Expr> literals) {
        return literals.stream().map(each -> ((Expr.Literal) each).value()).toList();
    }

    @Test
    void aSeedIsAlsoTriedWithoutAllTheStepsThatPassATestsOwnObject() {
        Item item = new Item("a", 1, 2, 'b', true);
        Seed recorded = seed(new Visit("Ann", List.of(item, item), List.of(5)));
        List<SeedTerm> steps = new ArrayList<>(recorded.steps());
        steps.add(1, recorded.call());

        assertThat(new Seed(recorded.objects(), steps, recorded.call(), true).withoutUndescribedSteps())
                .isEqualTo(new Seed(recorded.objects(), List.of(recorded.call()), recorded.call(), true));
    }

    @Test
    void aSeedThatIsWrittenToATapeIsReadBackAsItWasRecorded() {
        Gainsay.forAll(Gens.of(TwoVisits.class), visits -> {
                    Visit first = visits.first();
                    Visit second = visits.second();
                    List<Seed> seeds = new ArrayList<>(List.of(seed(first)));
                    Scenarios scenarios = new Scenarios(
                            inputs, Basket.class, Members.method(Basket.class, "weigh", int[].class), false, seeds);
                    var early = scenarios.write(0);
                    seeds.add(seed(second));

                    assertThat(Stream.of(early, scenarios.write(1)).map(choices -> {
                                Tape tape = new Tape();
                                tape.replay(choices);
                                return visit(scenarios.draw(tape));
                            }))
                            .containsExactly(first, second);
                })
                .seed(1)
                .tries(200)
                .check();
    }
}
