package dev.gainsay.usage;

import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.lists;
import static dev.gainsay.Gens.matching;
import static dev.gainsay.usage.Tries.smallest;
import static dev.gainsay.usage.Tries.tried;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.Evidence;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Laws;
import dev.gainsay.Provides;
import dev.gainsay.Status;
import dev.gainsay.TypeOf;
import dev.gainsay.constraint.InRange;
import dev.gainsay.constraint.OrNull;
import dev.gainsay.constraint.Size;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.io.FileOutputStream;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DerivingTest {
    sealed interface Tree<T> {}

    record Fork<T>(Tree<T> left, Tree<T> right) implements Tree<T> {}

    record Leaf<T>(T value) implements Tree<T> {}

    record Count(int n) implements Tree<Integer> {}

    @Test
    void sealedGenericAndRecursiveTypes() {
        Gen<Tree<String>> trees = Gens.of(new TypeOf<Tree<String>>() {});
        assertThat(tried(trees))
                .extracting(tree -> tree.getClass().getSimpleName())
                .containsOnly("Fork", "Leaf");
        assertThat(tried(Gens.of(new TypeOf<Tree<Integer>>() {}))).anyMatch(Count.class::isInstance);
        assertThat(smallest(
                        trees,
                        tree -> tree instanceof Fork<String> fork
                                && fork.right() instanceof Leaf<String> leaf
                                && !leaf.value().isEmpty()))
                .isEqualTo("value = new Fork<>(new Leaf<>(\"\"), new Leaf<>(\"a\"))");
    }

    static final class Even {
        final int value;

        Even(int value) {
            if (value % 2 != 0) {
                throw new IllegalArgumentException();
            }
            this.value = value;
        }
    }

    static final class Name {
        final String text;

        private Name(String text) {
            this.text = text;
        }

        static Name named(@Size(min = 1) String text) {
            return new Name(text);
        }
    }

    static final class Request {
        @Min(1)
        int retries;

        Name name;

        private Request() {}

        static Builder builder() {
            return new Builder();
        }

        static final class Builder {
            private final Request request = new Request();

            Builder retries(int retries) {
                request.retries = retries;
                return this;
            }

            Builder name(Name name) {
                request.name = name;
                return this;
            }

            Builder thread(Thread unbuildable) {
                request.retries = -1;
                return this;
            }

            Request build() {
                return request;
            }
        }
    }

    static final class Person {
        @Max(-4)
        int age;

        Person parent;

        void setAge(int age) {
            this.age = age;
        }

        void setParent(Person parent) {
            this.parent = parent;
        }
    }

    @Test
    void classesComeFromConstructorsFactoriesBuildersAndSetters() {
        assertThat(smallest(Gens.of(Even.class), even -> even.value > 4)).isEqualTo("value = new Even(6)");
        assertThat(smallest(Gens.of(Name.class), name -> name.text.length() < 5))
                .isEqualTo("value = Name.named(\"a\")");
        assertThat(smallest(Gens.of(Request.class), request -> request.name != null))
                .isEqualTo("value = Request.builder().name(Name.named(\"a\")).retries(1).build()");
        assertThat(smallest(Gens.of(Person.class), person -> person.parent != null)
                        .lines())
                .containsExactly(
                        "Person person = new Person();",
                        "person.setAge(-4);",
                        "Person person2 = new Person();",
                        "person2.setAge(-4);",
                        "person.setParent(person2);",
                        "value = person");
    }

    @Test
    void aConstructorsRefusalCostsOnlyThatValue() {
        assertThat(tried(lists(Gens.of(Even.class), 40, 40))).hasSize(1000);
    }

    @Test
    void functionsArePureAndShrinkToATable() {
        Gen<Function<Integer, Integer>> functions = Gens.of(new TypeOf<Function<Integer, Integer>>() {});
        assertThat(tried(functions))
                .allMatch(f -> f.apply(1000).equals(f.andThen(n -> n).apply(1000)));
        assertThat(smallest(functions, f -> f.apply(5) < f.apply(9)))
                .isEqualTo("value = x -> Objects.deepEquals(x, 9) ? 1 : 0");
        assertThat(Gainsay.agree(functions, f -> List.of(f.apply(1), f.apply(2)), f -> {
                            int second = f.apply(2);
                            return List.of(f.apply(1), second);
                        })
                        .seed(1)
                        .run()
                        .status())
                .isEqualTo(Status.PASSED);
        Gainsay.property(trial -> Laws.comparator(ints(), trial.draw(Gens.of(new TypeOf<Comparator<Integer>>() {})))
                        .tries(50)
                        .seed(1)
                        .check())
                .tries(20)
                .seed(1)
                .check();
    }

    record Various(
            @Size(max = 5) EnumSet<DayOfWeek> days,
            EnumMap<DayOfWeek, Integer> hours,
            Stream<Object> stream,
            Number number,
            TreeMap<UUID, long[][]> map,
            Map.Entry<Character, CharSequence> entry,
            Runnable task) {}

    @Test
    void theJdksOwnTypes() {
        assertThat(tried(Gens.of(Various.class)))
                .allMatch(each -> each.days().size() <= 5)
                .anyMatch(each -> each.days().size() > 2
                        && each.hours().size() > 1
                        && each.stream().count() > 1
                        && each.map().size() > 1);
    }

    record Cents(long amount) {}

    @Provides
    static Gen<Cents> wholeDollars() {
        return Gens.of(Cents.class).map(cents -> new Cents(cents.amount() % 1000 * 100));
    }

    record Sku(String code) {}

    static final class ProjectGenerators {
        @Provides
        static Gen<Sku> skus() {
            return matching("SKU-\\d").map(Sku::new);
        }
    }

    @Test
    void aRegisteredGeneratorServesWhereverItsTypeIsDerived() {
        assertThat(tried(Gens.of(new TypeOf<Map<Sku, Cents>>() {})))
                .anyMatch(map -> map.size() > 3)
                .allSatisfy(map -> assertThat(map)
                        .allSatisfy((sku, cents) -> assertThat(sku.code() + " " + cents.amount() % 100)
                                .matches("SKU-\\d 0")));
    }

    record Job(int id, Optional<FileOutputStream> log) {}

    @Test
    void aTypeThatCannotBeBuiltIsNamedWithTheCure() {
        assertThatThrownBy(() -> Gens.of(Job.class))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith(
                        "Cannot build a java.io.FileOutputStream for dev.gainsay.usage.DerivingTest$Job: register a generator");
    }

    static final class Point {
        public int x;

        @InRange(min = 1)
        public int y;
    }

    static final class Basket {
        final List<Integer> items = new ArrayList<>();
        boolean rush;

        void setRush(boolean rush) {
            this.rush = rush;
        }

        void addItem(int item) {
            items.add(item);
        }
    }

    private static Evidence evidence(Gen<?> gen) {
        return Gainsay.forAll(gen, any -> {}).seed(1).run().evidence();
    }

    @Test
    void aClassThatMayHaveOtherStatesIsNeverExhausted() {
        assertThat(evidence(Gens.of(Basket.class))).isEqualTo(Evidence.SAMPLED);
        assertThat(evidence(Gens.of(new TypeOf<Optional<Basket>>() {}))).isEqualTo(Evidence.SAMPLED);
    }

    @Test
    void publicFieldsAreDrawn() {
        assertThat(smallest(Gens.of(Point.class), point -> point.x > 2).lines())
                .containsExactly("Point point = new Point();", "point.x = 3;", "point.y = 1;", "value = point");
    }

    static final class Item {
        final int price;
        String note;

        Item() {
            this(0);
        }

        Item(int price) {
            this.price = price;
        }

        Item(Item one, Item other) {
            this(one.price & other.price & 1);
        }

        Item(Thread unbuildable) {
            this(0);
        }

        void setNote(String note) {
            this.note = note;
        }
    }

    @Test
    void aBeanStartsFromAnyOfItsConstructors() {
        assertThat(smallest(Gens.of(Item.class), item -> item.price > 1).lines())
                .containsExactly("Item item = new Item(2);", "item.setNote(\"\");", "value = item");
    }

    record Node(int value, @OrNull Node left, @OrNull Node right) {}

    static final class Link {
        final Link next;

        Link(@OrNull Link next) {
            this.next = next;
        }
    }

    record Wired(@OrNull Wired next, Thread thread) {}

    @Test
    void nullEndsRecursion() {
        assertThat(tried(Gens.of(Node.class))).hasSize(1000);
        assertThat(smallest(Gens.of(Node.class), node -> node.right() != null))
                .isEqualTo("value = new Node(0, null, new Node(0, null, null))");
        assertThat(tried(Gens.of(Link.class))).anyMatch(link -> link.next != null && link.next.next != null);
        assertThatThrownBy(() -> Gens.of(Wired.class)).hasMessageStartingWith("Cannot build a java.lang.Thread");
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Packet(@Size(min = 4096, max = 4096) byte[] page, String key) {}

    @Test
    void aLargeValueLeavesRoomForWhatFollows() {
        assertThat(Gens.of(Packet.class).samples(10, 1))
                .anyMatch(packet -> !packet.key().isEmpty());
        assertThat(lists(Gens.of(Packet.class), 2, 2).samples(10, 1))
                .anyMatch(two -> !two.get(1).key().isEmpty());
        assertThat(lists(ints(), 5000, 6000).samples(10, 1)).anyMatch(list -> list.size() > 5000);
    }

    @Test
    void theGreatestSizesOfAWideRangeAreTried() {
        Set<List<Integer>> sizes = new HashSet<>();
        Gainsay.property(trial -> sizes.add(List.of(
                        trial.draw(lists(ints(), 0, 65_536)).size(),
                        trial.draw(lists(Gens.strings(), 0, 1024)).size())))
                .seed(1)
                .check();
        assertThat(sizes).contains(List.of(65_536, 1024), List.of(65_535, 1023));
    }

    interface Rule {
        boolean allows(int n);

        default boolean forbids(int... numbers) {
            return !allows(numbers[0]);
        }
    }

    @Test
    void aFunctionKeepsTheDefaultMethodsOfAnInterfaceThatIsNotPublic() {
        assertThat(Gens.of(Rule.class).samples(10, 1)).allMatch(rule -> rule.allows(1) != rule.forbids(1));
    }

    @Test
    void everyEnumSetIsTried() {
        Gen<EnumSet<DayOfWeek>> sets = Gens.of(new TypeOf<EnumSet<DayOfWeek>>() {});
        assertThat(tried(sets)).hasSize(128).doesNotHaveDuplicates();
        assertThat(evidence(sets)).isEqualTo(Evidence.EXHAUSTED);
    }
}
