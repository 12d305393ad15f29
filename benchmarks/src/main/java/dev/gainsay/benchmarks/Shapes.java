package dev.gainsay.benchmarks;

import dev.gainsay.Gen;
import dev.gainsay.Gens;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.quicktheories.generators.Generate;
import org.quicktheories.generators.SourceDSL;

/** Five sorts of input, each made in three ways at the same size. */
final class Shapes {
    static final List<String> NAMES =
            List.of("two ints", "list of 50 ints", "ASCII string of 25", "record of 5 fields", "tree of 20 nodes");

    enum Tier {
        FREE,
        TEAM,
        SITE
    }

    record Pair(int a, int b) {}

    record Account(int id, long balance, boolean active, Tier tier, String name) {}

    record Tree(int key, @Nullable Tree left, @Nullable Tree right) {}

    /** One sort of input for Gainsay, for QuickTheories and for a bare loop. */
    record Shape(Gen<?> gainsay, org.quicktheories.core.Gen<?> peer, Function<SplittableRandom, Object> bare) {}

    private static final Tier[] TIERS = Tier.values();
    private static final Tree LEAF = new Tree(0, null, null);

    private Shapes() {}

    static Shape named(String name) {
        Gen<Integer> ints = Gens.ints();
        org.quicktheories.core.Gen<Integer> peerInts = SourceDSL.integers().all();
        return switch (NAMES.indexOf(name)) {
            case 0 ->
                new Shape(
                        Gens.combine(ints, ints, Pair::new),
                        peerInts.zip(peerInts, Pair::new),
                        random -> new Pair(random.nextInt(), random.nextInt()));
            case 1 ->
                new Shape(
                        Gens.lists(ints, 50, 50), SourceDSL.lists().of(peerInts).ofSize(50), Shapes::list);
            case 2 -> new Shape(text(25), peerText(25), random -> text(random, 25));
            case 3 ->
                new Shape(
                        accounts(),
                        peerInts.zip(
                                SourceDSL.longs().all(),
                                SourceDSL.booleans().all(),
                                Generate.enumValues(Tier.class),
                                peerText(5),
                                Account::new),
                        random -> new Account(
                                random.nextInt(),
                                random.nextLong(),
                                random.nextBoolean(),
                                TIERS[random.nextInt(3)],
                                text(random, 5)));
            default -> new Shape(trees(20), peerTrees(20), random -> tree(random, 20));
        };
    }

    private static Gen<Account> accounts() {
        Gen<Integer> id = Gens.ints();
        Gen<Long> balance = Gens.longs();
        Gen<Boolean> active = Gens.booleans();
        Gen<Tier> tier = Gens.of(Tier.class);
        Gen<String> name = text(5);
        return Gens.from(source -> new Account(
                source.draw(id), source.draw(balance), source.draw(active), source.draw(tier), source.draw(name)));
    }

    private static List<Integer> list(SplittableRandom random) {
        List<Integer> list = new ArrayList<>(50);
        for (int i = 0; i < 50; i++) {
            list.add(random.nextInt());
        }
        return list;
    }

    private static Gen<String> text(int length) {
        return Gens.strings(Gens.chars('\0', '\177'), length, length);
    }

    private static org.quicktheories.core.Gen<String> peerText(int length) {
        return SourceDSL.strings().ascii().ofLength(length);
    }

    private static String text(SplittableRandom random, int length) {
        char[] text = new char[length];
        for (int i = 0; i < length; i++) {
            text[i] = (char) random.nextInt(128);
        }
        return new String(text);
    }

    /** Each tree draws how many nodes go left, its key, and then its two sides. */
    private static Gen<Tree> trees(int nodes) {
        List<Gen<Tree>> bySize = new ArrayList<>(List.of(Gens.just(LEAF)));
        Gen<Integer> key = Gens.ints();
        for (int n = 0; n < nodes; n++) {
            int below = n;
            Gen<Integer> split = Gens.uniformInts(0, below);
            bySize.add(Gens.from(source -> {
                int left = source.draw(split);
                return new Tree(source.draw(key), source.draw(bySize.get(left)), source.draw(bySize.get(below - left)));
            }));
        }
        return bySize.get(nodes);
    }

    private static org.quicktheories.core.Gen<Tree> peerTrees(int nodes) {
        List<org.quicktheories.core.Gen<Tree>> bySize = new ArrayList<>(List.of(Generate.constant(LEAF)));
        org.quicktheories.core.Gen<Integer> key = SourceDSL.integers().all();
        for (int n = 0; n < nodes; n++) {
            int below = n;
            org.quicktheories.core.Gen<Integer> split = Generate.range(0, below);
            bySize.add(source -> {
                int left = split.generate(source);
                return new Tree(
                        key.generate(source),
                        bySize.get(left).generate(source),
                        bySize.get(below - left).generate(source));
            });
        }
        return bySize.get(nodes);
    }

    private static Tree tree(SplittableRandom random, int nodes) {
        if (nodes == 0) {
            return LEAF;
        }
        int left = random.nextInt(nodes);
        return new Tree(random.nextInt(), tree(random, left), tree(random, nodes - 1 - left));
    }
}
